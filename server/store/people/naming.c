#include "server/store/people/naming.h"

#include "server/store/db.h"
#include "server/store/entries.h"
#include "server/store/people/lookalike.h"
#include "server/store/submissions.h"

bool naming_check(struct db *db, const struct game *game, const struct name *name,
                  struct error *error)
{
    sqlite3_stmt *row =
        game ? QUERY(db, "SELECT name, key FROM bots WHERE game = ?", TEXT(game->name))
             : QUERY(db, "SELECT name, key FROM accounts WHERE NOT is_erased");
    while (db_next(db, row)) {
        struct name other;
        row_copy_text(row, 0, other.text, sizeof other.text);
        row_copy_text(row, 1, other.key, sizeof other.key);
        if (lookalike_passes_for(name, &other))
            return REFUSE(error, "name_taken",
                          "%s looks just like %s, which is taken, but has letters of another "
                          "script; choose another name",
                          name->text, other.text);
    }
    return true;
}

bool naming_rename_account(struct db *db, int64_t account, const struct name *name,
                           struct error *error)
{
    int64_t holder = accounts_find(db, name);
    if (holder && holder != account)
        return REFUSE(error, "name_taken", "the name %s is taken", name->text);
    if (!holder && !naming_check(db, NULL, name, error))
        return false;
    RUN(db, "UPDATE accounts SET name = ?, key = ? WHERE id = ?", TEXT(name->text), TEXT(name->key),
        INTEGER(account));
    return true;
}

bool naming_rename_bot(struct db *db, const struct game *game, int64_t bot, const struct name *name,
                       struct error *error)
{
    struct entry holder;
    if (entries_find(db, game, name, &holder) ? holder.id != bot
                                              : submissions_claim_name(db, game, name, 0))
        return REFUSE(error, "name_taken", "there is a %s bot called %s already", game->name,
                      name->text);
    if (!holder.id && !naming_check(db, game, name, error))
        return false;
    RUN(db, "UPDATE bots SET name = ?, key = ? WHERE id = ?", TEXT(name->text), TEXT(name->key),
        INTEGER(bot));
    return true;
}

static bool is_anothers(struct db *db, const struct submission *submission)
{
    struct entry holder;
    return entries_find(db, submission->game, &submission->name, &holder)
               ? holder.account != submission->account.id
               : submissions_claim_name(db, submission->game, &submission->name,
                                        submission->account.id);
}

void naming_follow_file(struct db *db, struct submission *submission)
{
    const struct name file = submission->name;
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT name FROM bots WHERE account = ? AND game = ? AND ? IN (key, file_key)"
              " ORDER BY file_key IS NULL",
              INTEGER(submission->account.id), TEXT(submission->game->name), TEXT(file.key));
    if (db_next(db, row))
        name_from_text(&submission->name, row_text(row, 0));
    struct name longer = file;
    name_add_owner(&longer, submission->account.name);
    for (unsigned number = 1; is_anothers(db, submission); number++) {
        submission->name = longer;
        if (number > 1)
            name_add_number(&submission->name, number);
    }
}

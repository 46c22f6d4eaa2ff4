#include "server/store/submissions.h"

#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "server/store/db.h"
#include "server/util/json.h"

enum { OUTCOMES_KEPT = 256 }; /* for each account */

static const char *const action_names[] = {"submit", "revert", "withdraw"};

const char *submission_action_name(enum submission_action action)
{
    return action_names[action];
}

void submissions_add(struct db *db, struct submission *submission, const struct source *source)
{
    submission->id = RUN(
        db,
        "INSERT INTO submissions (account, game, name, key, action, version, arrived_at, source,"
        " is_organisers, is_strict, note, bot) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " (SELECT id FROM bots WHERE game = ?2 AND key = ?4)) RETURNING id",
        INTEGER(submission->account.id), TEXT(submission->game->name), TEXT(submission->name.text),
        TEXT(submission->name.key), TEXT(action_names[submission->action]),
        INTEGER(submission->version), INTEGER(submission->arrived_at),
        TEXT(buffer_text(&source->text)), INTEGER(submission->is_organisers),
        INTEGER(submission->is_strict), TEXT(submission->note));
}

void submissions_note_file(struct db *db, int64_t id, const struct name *file)
{
    RUN(db, "UPDATE submissions SET file_key = ?1 WHERE id = ?2 AND key != ?1", TEXT(file->key),
        INTEGER(id));
}

void submissions_follow_bot(struct db *db, struct submission *submission)
{
    sqlite3_stmt *row = QUERY(
        db, "SELECT b.name, b.key FROM submissions s JOIN bots b ON b.id = bot WHERE s.id = ?",
        INTEGER(submission->id));
    if (db_next(db, row)) {
        row_copy_text(row, 0, submission->name.text, sizeof submission->name.text);
        row_copy_text(row, 1, submission->name.key, sizeof submission->name.key);
    }
}

void submissions_read_source(struct db *db, int64_t id, struct source *source)
{
    sqlite3_stmt *row = QUERY(db, "SELECT source FROM submissions WHERE id = ?", INTEGER(id));
    const char *text = db_next(db, row) ? row_text(row, 0) : "";
    source_init(source, text, strlen(text));
}

void submissions_decide(struct db *db, const struct submission *submission, const json_t *outcome)
{
    struct buffer text = {0};
    json_write(outcome, &text);
    RUN(db, "UPDATE submissions SET outcome = ?, source = NULL WHERE id = ?", TEXT(text.data),
        INTEGER(submission->id));
    buffer_finish(&text);
    RUN(db,
        "DELETE FROM submissions WHERE account = ?1 AND outcome IS NOT NULL AND id <="
        " (SELECT id FROM submissions WHERE account = ?1 AND id <= ?2"
        "  ORDER BY id DESC LIMIT 1 OFFSET ?3)",
        INTEGER(submission->account.id), INTEGER(submission->id), INTEGER(OUTCOMES_KEPT));
}

bool submissions_find(struct db *db, int64_t account, int64_t id, json_t **outcome)
{
    sqlite3_stmt *row = QUERY(db, "SELECT outcome FROM submissions WHERE id = ? AND account = ?",
                              INTEGER(id), INTEGER(account));
    bool found = db_next(db, row);
    *outcome = found ? json_loads(row_text(row, 0), 0, NULL) : NULL;
    return found;
}

bool submissions_next_waiting(struct db *db, struct submission *submission)
{
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT s.id, a.id, a.name, s.game, s.name, s.key, s.action, s.version, s.arrived_at,"
              " s.is_organisers, s.is_strict, s.note"
              " FROM submissions s JOIN accounts a ON a.id = s.account"
              " WHERE s.outcome IS NULL AND s.id > ? ORDER BY s.id LIMIT 1",
              INTEGER(submission->id));
    if (!db_next(db, row))
        return false;
    struct error error;
    *submission = (struct submission){
        .id = row_integer(row, 0),
        .account.id = row_integer(row, 1),
        .game = registry_find(row_text(row, 3), &error),
        .action = row_choice(row, 6, action_names, COUNT_OF(action_names)),
        .version = row_integer(row, 7),
        .arrived_at = row_integer(row, 8),
        .is_organisers = row_integer(row, 9),
        .is_strict = row_integer(row, 10),
    };
    row_copy_text(row, 11, submission->note, sizeof submission->note);
    row_copy_text(row, 2, submission->account.name, sizeof submission->account.name);
    row_copy_text(row, 4, submission->name.text, sizeof submission->name.text);
    row_copy_text(row, 5, submission->name.key, sizeof submission->name.key);
    return submission->game || db_damaged(db, "submission, or one from a newer koth");
}

int64_t submissions_count_waiting(struct db *db, int64_t account, int64_t before)
{
    return RUN(db,
               "SELECT count(*) FROM submissions INDEXED BY submissions_waiting"
               " WHERE outcome IS NULL AND ? IN (0, account) AND arrived_at < ?",
               INTEGER(account), INTEGER(before));
}

bool submissions_claim_name(struct db *db, const struct game *game, const struct name *name,
                            int64_t except)
{
    return RUN(db,
               "SELECT 1 FROM submissions INDEXED BY submissions_waiting WHERE outcome IS NULL"
               " AND action = 'submit' AND bot IS NULL AND game = ? AND key = ? AND account != ?"
               " LIMIT 1",
               TEXT(game->name), TEXT(name->key), INTEGER(except));
}

json_t *submissions_list(struct db *db, int64_t account, int64_t since)
{
    return db_rows(db,
                   QUERY(db,
                         "SELECT max(s.id) AS submission, s.game, coalesce(b.name, s.name) AS name,"
                         " action, arrived_at,"
                         " CASE WHEN outcome IS NULL THEN 'waiting'"
                         "  WHEN json_type(outcome, '$.error') IS NULL THEN 'accepted'"
                         "  ELSE 'refused' END AS state,"
                         " json_extract(outcome, '$.error.message') AS reason"
                         " FROM submissions s LEFT JOIN bots b ON b.id = bot"
                         " WHERE s.account = ? AND (outcome IS NULL OR arrived_at >= ?)"
                         " GROUP BY s.game, coalesce(bot, s.key) ORDER BY 1 DESC",
                         INTEGER(account), INTEGER(since)));
}

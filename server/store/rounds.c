#include "server/store/rounds.h"

#include "server/store/accounts.h"
#include "server/store/db.h"

/* Its parameters are the game, the round's name and deadline, and the house. */
#define FROM_ENTRANTS                                                                              \
    " FROM (SELECT id, iif(account = ?4, iif(status = 'active', version, NULL),"                   \
    "  (SELECT c.version FROM changes c WHERE c.bot = b.id AND c.arrived_at < max(?3, coalesce("   \
    "    (SELECT ends_at FROM extensions WHERE account = b.account AND round = ?2), 0))"           \
    "   ORDER BY c.id DESC LIMIT 1)) AS version"                                                   \
    "  FROM bots b WHERE game = ?1 AND status != 'disqualified')"                                  \
    " WHERE version IS NOT NULL"

void rounds_note_change(struct db *db, const struct entry *entry, int64_t arrived_at)
{
    if (entry->status != ENTRY_DISQUALIFIED)
        RUN(db, "INSERT INTO changes (bot, arrived_at, version) VALUES (?, ?, nullif(?, 0))",
            INTEGER(entry->id), INTEGER(arrived_at),
            INTEGER(entry->status == ENTRY_ACTIVE ? entry->version : 0));
}

int64_t rounds_count_entrants(struct db *db, const struct game *game, const struct round *round)
{
    return RUN(db, "SELECT count(*)" FROM_ENTRANTS, TEXT(game->name), TEXT(round->name),
               INTEGER(round->deadline), INTEGER(ACCOUNT_HOUSE));
}

void rounds_add_entrants(struct db *db, const struct game *game, const struct round *round,
                         int64_t event)
{
    RUN(db, "INSERT INTO entrants (event, bot, version) SELECT ?5, id, version" FROM_ENTRANTS,
        TEXT(game->name), TEXT(round->name), INTEGER(round->deadline), INTEGER(ACCOUNT_HOUSE),
        INTEGER(event));
}

bool rounds_was_played(struct db *db, const struct round *round)
{
    return RUN(db, "SELECT 1 FROM rounds_played WHERE name = ? AND deadline = ?", TEXT(round->name),
               INTEGER(round->deadline));
}

void rounds_set_played(struct db *db, const struct round *round)
{
    RUN(db, "REPLACE INTO rounds_played VALUES (?, ?)", TEXT(round->name),
        INTEGER(round->deadline));
}

void rounds_extend(struct db *db, int64_t account, const char *round, int64_t ends_at)
{
    if (rounds_last_extension(db, account, round) == ends_at)
        return;
    if (ends_at)
        RUN(db, "REPLACE INTO extensions VALUES (?, ?, ?)", INTEGER(account), TEXT(round),
            INTEGER(ends_at));
    else
        RUN(db, "DELETE FROM extensions WHERE account = ? AND round = ?", INTEGER(account),
            TEXT(round));
    RUN(db, "DELETE FROM rounds_played WHERE name = ?", TEXT(round));
}

int64_t rounds_last_extension(struct db *db, int64_t account, const char *round)
{
    return RUN(db,
               "SELECT max(ends_at) FROM extensions"
               " WHERE ? IN (0, account) AND round = coalesce(?, round)",
               INTEGER(account), TEXT(round));
}

json_t *rounds_list_extensions(struct db *db, int64_t account)
{
    return db_rows(db, QUERY(db,
                             "SELECT nullif(round, '') AS round, ends_at FROM extensions"
                             " WHERE account = ? ORDER BY ends_at",
                             INTEGER(account)));
}

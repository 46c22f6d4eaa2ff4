#include "server/store/people/erasure.h"

#include "engine/base/memory.h"
#include "server/store/db.h"
#include "server/store/events/results.h"
#include "server/store/people/accounts.h"

void erasure_remove_member(struct db *db, int64_t account, int64_t member)
{
    RUN(db, "DELETE FROM members WHERE id = ?", INTEGER(member));
    accounts_drop_if_unused(db, account);
    db_purge(db, "members");
    db_purge(db, "accounts");
}

void erasure_begin(struct db *db, int64_t account, int64_t now)
{
    static const char *const statements[] = {
        "UPDATE accounts SET is_erased = 1, token_hash = NULL WHERE id = ?",
        "DELETE FROM members WHERE account = ?",
        "DELETE FROM extensions WHERE account = ?",
        "DELETE FROM submissions WHERE account = ?",
        "UPDATE bots SET file_key = NULL WHERE account = ?",
        "UPDATE versions SET note = NULL WHERE bot IN (SELECT id FROM bots WHERE account = ?)",
        "DELETE FROM changes WHERE bot IN (SELECT id FROM bots WHERE account = ?)",
    };
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        RUN(db, statements[i], INTEGER(account));
    RUN(db, "REPLACE INTO erasures VALUES (?, ?)", INTEGER(account), INTEGER(now));
    static const char *const tables[] = {"accounts", "members", "submissions", "bots", "versions"};
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        db_purge(db, tables[i]);
}

bool erasure_must_wait(struct db *db, int64_t account)
{
    return RUN(db,
               "SELECT 1 FROM events v CROSS JOIN bots b CROSS JOIN entrants e"
               " WHERE v.state = 'running' AND b.account = ? AND e.event = v.id AND e.bot = b.id"
               " LIMIT 1",
               INTEGER(account));
}

/* A source keeps its hash, from which its matches' seeds are derived. */
void erasure_complete(struct db *db, int64_t account)
{
    json_t *sources = json_array();
    sqlite3_stmt *row =
        QUERY(db,
              "UPDATE sources SET text = '' WHERE id IN ("
              " SELECT source FROM versions JOIN bots ON id = bot WHERE account = ?1 EXCEPT"
              " SELECT source FROM versions JOIN bots b ON b.id = bot"
              "  JOIN accounts a ON a.id = b.account"
              "  WHERE a.id != ?1 AND (NOT a.is_erased OR a.id IN (SELECT account FROM erasures)))"
              " RETURNING id",
              INTEGER(account));
    while (db_next(db, row))
        json_array_append_new(sources, json_integer(row_integer(row, 0)));
    results_remove_logs(db, sources);
    json_decref(sources);
    RUN(db, "DELETE FROM erasures WHERE account = ?", INTEGER(account));
    db_purge(db, "sources");
}

static int64_t next_account(struct db *db, int64_t after, int64_t before)
{
    return RUN(db, "SELECT min(account) FROM erasures WHERE account > ? AND at < ?", INTEGER(after),
               INTEGER(before));
}

bool erasure_sweep(struct db *db, int64_t before)
{
    for (int64_t account = 0; (account = next_account(db, account, before));)
        if (!erasure_must_wait(db, account))
            erasure_complete(db, account);
    return RUN(db, "SELECT count(*) FROM erasures");
}

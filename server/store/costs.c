#include "server/store/costs.h"

#include "server/store/db.h"

struct cost costs_read(struct db *db, const struct game *game, int64_t source_id)
{
    sqlite3_stmt *row = QUERY(db, "SELECT seconds, runs FROM costs WHERE game = ? AND source = ?",
                              TEXT(game->name), INTEGER(source_id));
    if (!db_next(db, row))
        return (struct cost){0};
    return (struct cost){row_real(row, 0), (uint32_t)row_integer(row, 1)};
}

void costs_write(struct db *db, const struct game *game, int64_t source_id, struct cost cost)
{
    RUN(db, "INSERT OR REPLACE INTO costs VALUES (?, ?, ?, ?)", TEXT(game->name),
        INTEGER(source_id), REAL(cost.seconds), INTEGER(cost.runs));
}

void costs_guess(struct db *db, const struct game *game, const struct source *source,
                 double seconds)
{
    RUN(db, "INSERT OR IGNORE INTO costs SELECT ?, id, ?, 0 FROM sources WHERE hash = ?",
        TEXT(game->name), REAL(seconds), BLOB(&source->hash, DIGEST_SIZE));
}

json_t *costs_list(struct db *db, const struct game *game)
{
    return db_rows(db, QUERY(db,
                             "SELECT b.name, a.name AS owner, b.version,"
                             " round(c.seconds, 6) AS seconds"
                             " FROM bots b JOIN accounts a ON a.id = b.account"
                             " JOIN versions v ON v.bot = b.id AND v.number = b.version"
                             " LEFT JOIN costs c ON c.game = b.game AND c.source = v.source"
                             " WHERE b.game = ? AND b.status = 'active'"
                             " ORDER BY c.seconds DESC, b.key",
                             TEXT(game->name)));
}

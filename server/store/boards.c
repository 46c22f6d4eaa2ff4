/* What an event leaves when it ends: its board, its tally and each entrant's standing. */
#include "server/store/db.h"
#include "server/store/events.h"
#include "server/util/json.h"

void events_write_board(struct db *db, int64_t id, const struct buffer *board,
                        const struct tally *tally)
{
    struct buffer encoded = {0};
    if (tally)
        tally_encode(tally, &encoded);
    RUN(db, "REPLACE INTO boards VALUES (?, ?, ?)", INTEGER(id), TEXT(board->data),
        BLOB(encoded.data, encoded.size));
    RUN(db, "UPDATE events SET merges_copies = 1 WHERE id = ?", INTEGER(id));
    buffer_finish(&encoded);
}

void events_rewrite_board(struct db *db, int64_t id, const struct buffer *board)
{
    RUN(db, "UPDATE boards SET json = ? WHERE event = ?", TEXT(board->data), INTEGER(id));
}

bool events_finish(struct db *db, int64_t id, const struct buffer *board, const struct tally *tally,
                   int64_t now)
{
    if (!RUN(db,
             "UPDATE events SET state = 'finished', finished_at = ?,"
             " last_result = (SELECT max(id) FROM results),"
             " finish_order = (SELECT coalesce(max(finish_order), 0) + 1 FROM events)"
             " WHERE id = ? AND state = 'running' RETURNING 1",
             INTEGER(now), INTEGER(id)))
        return false;
    events_write_board(db, id, board, tally);
    events_drop_superseded(db, RUN(db, "SELECT focus FROM events WHERE id = ?", INTEGER(id)));
    return true;
}

void events_clear_standings(struct db *db, int64_t id)
{
    RUN(db, "UPDATE entrants SET removed = 1 WHERE event = ?", INTEGER(id));
}

void events_set_standing(struct db *db, int64_t id, int64_t bot, const json_t *row)
{
    RUN(db,
        "UPDATE entrants SET removed = 0, rank = ?, place = ?, rank_low = ?, rank_high = ?,"
        " mean = ?, rating = ? WHERE event = ? AND bot = ?",
        INTEGER(json_get_integer(row, "rank")), INTEGER(json_get_integer(row, "place")),
        INTEGER(json_get_integer(row, "rank_low")), INTEGER(json_get_integer(row, "rank_high")),
        REAL(json_get_number(row, "mean")), REAL(json_get_number(row, "rating")), INTEGER(id),
        INTEGER(bot));
}

void events_set_benched(struct db *db, int64_t id, int64_t bot)
{
    RUN(db, "UPDATE entrants SET benched = 1 WHERE event = ? AND bot = ?", INTEGER(id),
        INTEGER(bot));
}

bool events_was_benched(struct db *db, int64_t id, int64_t bot)
{
    return RUN(db, "SELECT benched FROM entrants WHERE event = ? AND bot = ?", INTEGER(id),
               INTEGER(bot));
}

struct stored_rank events_rank_of(struct db *db, int64_t id, int64_t bot)
{
    sqlite3_stmt *row = QUERY(db,
                              "SELECT rank, coalesce(place, rank), rank_low, rank_high"
                              " FROM entrants WHERE event = ? AND bot = ? AND NOT removed",
                              INTEGER(id), INTEGER(bot));
    if (!db_next(db, row))
        return (struct stored_rank){0};
    return (struct stored_rank){row_integer(row, 0), row_integer(row, 1), row_integer(row, 2),
                                row_integer(row, 3)};
}

bool events_ranked_since(struct db *db, int64_t id, int64_t bot)
{
    return RUN(db,
               "SELECT 1 FROM events v CROSS JOIN entrants e ON e.event = v.id AND e.bot = ?"
               " WHERE v.id > ? AND e.rank > 0 AND NOT e.removed AND NOT v.is_hidden LIMIT 1",
               INTEGER(bot), INTEGER(id));
}

void events_read_board(struct db *db, int64_t id, struct buffer *board)
{
    sqlite3_stmt *row = QUERY(db, "SELECT json FROM boards WHERE event = ?", INTEGER(id));
    if (db_next(db, row)) {
        row_append_bytes(row, 0, board);
    } else {
        db_damaged(db, "event");
        buffer_append_text(board, "{\"standings\":[]}");
    }
}

void events_read_tally(struct db *db, const struct event_record *record, struct tally *tally)
{
    tally_init(tally, record->entrant_count);
    struct buffer encoded = {0};
    sqlite3_stmt *row = QUERY(db, "SELECT tally FROM boards WHERE event = ?", INTEGER(record->id));
    if (db_next(db, row))
        row_append_bytes(row, 0, &encoded);
    if (!tally_decode(tally, encoded.data, encoded.size))
        db_damaged(db, "tally");
    buffer_finish(&encoded);
}

json_t *events_list_tournaments(struct db *db, const struct game *game, int64_t before,
                                int64_t most)
{
    return db_rows(
        db, QUERY(db,
                  "SELECT number AS tournament, kind, round, is_hidden AS \"hidden?\", state,"
                  " started_at, finished_at,"
                  " (SELECT count(*) FROM entrants WHERE event = v.id AND NOT removed) AS entrants,"
                  " b.name AS winner, b.status AS winner_status FROM events v"
                  " LEFT JOIN bots b ON NOT v.is_hidden AND b.id ="
                  "  (SELECT bot FROM entrants WHERE event = v.id AND rank = 1 AND NOT removed)"
                  " WHERE v.game = ? AND number < ? ORDER BY number DESC LIMIT ?",
                  TEXT(game->name), INTEGER(before), INTEGER(most)));
}

json_t *events_list_ranks(struct db *db, int64_t bot)
{
    return db_rows(
        db, QUERY(db,
                  "SELECT v.number AS tournament, v.finished_at, e.version, e.rank,"
                  " coalesce(e.place, e.rank) AS place, e.rank_low, e.rank_high,"
                  " (SELECT count(*) FROM entrants WHERE event = v.id AND NOT removed) AS entrants,"
                  " e.mean, e.rating FROM events v"
                  " CROSS JOIN entrants e ON e.event = v.id AND e.bot = ? AND NOT e.removed"
                  " WHERE v.number > 0 AND v.state = 'finished' AND NOT v.is_hidden"
                  " ORDER BY v.number",
                  INTEGER(bot)));
}

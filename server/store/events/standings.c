#include "server/store/events/standings.h"

#include "server/store/db.h"
#include "server/store/people/accounts.h"

/* A number of a JSON object, which may be absent or null. */
static struct db_value figure(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    if (json_is_real(value))
        return REAL(json_real_value(value));
    return json_is_integer(value) ? INTEGER(json_integer_value(value)) : TEXT(NULL);
}

void standings_write(struct db *db, int64_t event, int64_t bot, const json_t *row)
{
    RUN(db,
        "UPDATE entrants SET (rank, place, rank_low, rank_high, mean, stddev, band, wins, losses,"
        " draws, share, independent, rating, rating_low, rating_high, points, points_low, "
        "points_high,"
        " previous_rank, move) = (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?), "
        "removed = 0,"
        " was_withdrawn = coalesce(was_withdrawn, (SELECT status = 'withdrawn' FROM bots"
        "  WHERE id = bot)) WHERE event = ? AND bot = ?",
        figure(row, "rank"), figure(row, "place"), figure(row, "rank_low"),
        figure(row, "rank_high"), figure(row, "mean"), figure(row, "stddev"), figure(row, "band"),
        figure(row, "wins"), figure(row, "losses"), figure(row, "draws"), figure(row, "share"),
        figure(row, "independent"), figure(row, "rating"), figure(row, "rating_low"),
        figure(row, "rating_high"), figure(row, "points"), figure(row, "points_low"),
        figure(row, "points_high"), figure(row, "previous_rank"), figure(row, "move"),
        INTEGER(event), INTEGER(bot));
}

void standings_write_totals(struct db *db, int64_t event, const json_t *board,
                            const struct tally *tally)
{
    struct buffer encoded = {0};
    tally_encode(tally, &encoded);
    RUN(db, "REPLACE INTO totals VALUES (?, ?, ?, ?, ?, ?, ?, ?)", INTEGER(event),
        figure(board, "matches"), figure(board, "independent"), figure(board, "runs"),
        figure(board, "voided"), figure(board, "recounted_at"), BLOB(encoded.data, encoded.size),
        TEXT(json_string_value(json_object_get(board, "owners"))));
    buffer_finish(&encoded);
}

void standings_clear(struct db *db, int64_t event)
{
    RUN(db, "UPDATE entrants SET removed = 1 WHERE event = ?", INTEGER(event));
    RUN(db,
        "UPDATE participants SET is_barred = 1 WHERE event = ?1 AND account IN (SELECT account"
        " FROM entrants JOIN bots ON id = bot WHERE event = ?1 AND status = 'disqualified')",
        INTEGER(event));
}

void standings_set_benched(struct db *db, int64_t event, int64_t bot)
{
    RUN(db, "UPDATE entrants SET benched = 1 WHERE event = ? AND bot = ?", INTEGER(event),
        INTEGER(bot));
}

bool standings_was_benched(struct db *db, int64_t event, int64_t bot)
{
    return RUN(db, "SELECT benched FROM entrants WHERE event = ? AND bot = ?", INTEGER(event),
               INTEGER(bot));
}

json_t *standings_list(struct db *db, int64_t event, int64_t bot)
{
    return db_rows(
        db, QUERY(db,
                  "SELECT rank, place, b.name, a.name AS owner, e.version, mean, stddev, wins,"
                  " losses, draws, band, share, rating, rating_low, rating_high, o.name AS copy_of,"
                  " benched AS \"benched?\", points, points_low, points_high, rank_low, rank_high,"
                  " independent,"
                  " previous_rank, move, b.status FROM entrants e JOIN bots b ON b.id = e.bot"
                  " JOIN accounts a ON a.id = b.account LEFT JOIN bots o ON o.id = e.original"
                  " WHERE event = ? AND ? IN (0, e.bot) AND NOT removed ORDER BY rank",
                  INTEGER(event), INTEGER(bot)));
}

json_t *standings_read_totals(struct db *db, int64_t event)
{
    return db_row(
        db, QUERY(db,
                  "SELECT finished_at, matches, independent, runs, voided, ranked_by AS \"order\","
                  " owners, recounted_at, (SELECT json_group_array(name) FROM ("
                  "  SELECT name FROM entrants JOIN bots ON bots.id = bot"
                  "  WHERE event = ?1 AND removed ORDER BY position)) AS \"removed{}\""
                  " FROM events LEFT JOIN totals ON event = id WHERE id = ?1",
                  INTEGER(event)));
}

json_t *standings_list_opponents(struct db *db, const struct event_record *record)
{
    return db_rows(db, QUERY(db,
                             "SELECT b.name, o.name AS copy_of, wins, losses, draws FROM entrants e"
                             " JOIN bots b ON b.id = e.bot LEFT JOIN bots o ON o.id = e.original"
                             " WHERE event = ? AND e.bot != ? ORDER BY rank",
                             INTEGER(record->id), INTEGER(record->focus)));
}

void standings_read_tally(struct db *db, const struct event_record *record, struct tally *tally)
{
    tally_init(tally, record->entrant_count);
    struct buffer encoded = {0};
    sqlite3_stmt *row = QUERY(db, "SELECT tally FROM totals WHERE event = ?", INTEGER(record->id));
    if (db_next(db, row))
        row_append_bytes(row, 0, &encoded);
    if (!tally_decode(tally, encoded.data, encoded.size))
        db_damaged(db, "tally");
    buffer_finish(&encoded);
}

struct stored_standing standings_read(struct db *db, int64_t event, int64_t bot)
{
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT rank, place, rank_low, rank_high, rating, wins, losses, draws,"
              " points, points NOTNULL AND benched IS NOT 1"
              " FROM entrants WHERE event = ? AND bot = ? AND NOT removed",
              INTEGER(event), INTEGER(bot));
    if (!db_next(db, row))
        return (struct stored_standing){0};
    struct record record = {(uint32_t)row_integer(row, 5), (uint32_t)row_integer(row, 6),
                            (uint32_t)row_integer(row, 7)};
    return (struct stored_standing){row_integer(row, 0),
                                    row_integer(row, 1),
                                    row_integer(row, 2),
                                    row_integer(row, 3),
                                    row_real(row, 4),
                                    record,
                                    {row_real(row, 8), .is_ranked = row_integer(row, 9)}};
}

bool standings_ranked_since(struct db *db, int64_t event, int64_t bot)
{
    return RUN(db,
               "SELECT 1 FROM events v CROSS JOIN entrants e ON e.event = v.id AND e.bot = ?"
               " WHERE v.id > ? AND v.number > 0 AND v.shown_at AND e.rank > 0 AND NOT e.removed"
               " LIMIT 1",
               INTEGER(bot), INTEGER(event));
}

json_t *standings_list_history(struct db *db, int64_t bot)
{
    return db_rows(
        db, QUERY(db,
                  "SELECT number AS tournament, finished_at, is_superseded AS \"superseded?\","
                  " version, rank, place, rank_low, rank_high,"
                  " (SELECT count(*) FROM entrants WHERE event = v.id AND NOT removed) AS entrants,"
                  " mean, rating FROM events v"
                  " CROSS JOIN entrants e ON e.event = v.id AND e.bot = ? AND NOT e.removed"
                  " WHERE number > 0 AND seeded_by ISNULL AND state = 'finished' AND shown_at"
                  " ORDER BY cut_off, number",
                  INTEGER(bot)));
}

/* The bots that the account of participant `p` has in event ?1. */
#define ITS_BOTS                                                                                   \
    " FROM bots CROSS JOIN entrants ON event = ?1 AND bot = bots.id"                               \
    " WHERE bots.account = p.account AND NOT removed "

/* An account's best bot is a disqualified one only for want of another. */
json_t *standings_list_marks(struct db *db, const struct event_record *record)
{
    return db_rows(
        db,
        QUERY(db,
              "WITH class AS MATERIALIZED ("
              " SELECT account, rank() OVER (ORDER BY min(place)) AS class_place"
              " FROM entrants JOIN bots ON id = bot WHERE event = ?1 AND NOT removed"
              " AND account > ?5 AND status != 'disqualified' GROUP BY account)"
              "SELECT m.id AS member, m.name, coalesce(m.details, '{}') AS \"details{}\","
              " a.name AS account, (SELECT count(*)" ITS_BOTS ") AS bots, b.name AS bot,"
              " v.created_at AS submitted_at, s.version,"
              " CASE WHEN b.status = 'disqualified' THEN b.status"
              "  WHEN was_withdrawn THEN 'withdrawn' WHEN s.bot THEN 'active'"
              "  WHEN is_barred THEN 'disqualified'"
              "  WHEN (SELECT is_lenient FROM events WHERE id = ?1) THEN NULL"
              "  WHEN EXISTS (SELECT 1 FROM bots CROSS JOIN "
              "entrants"
              "   ON event = ?1 AND bot = id WHERE bots.account = p.account) THEN 'withdrawn'"
              "  ELSE 'entered nothing' END "
              "AS status, class_place,"
              " place, rank, rank_low, rank_high, mean, stddev, wins, losses, draws, share, rating,"
              " points, o.name AS copy_of, ?2 AS tournament, ?3 AS kind, nullif(?4, '') AS round"
              " FROM participants p JOIN accounts a ON a.id = p.account"
              " LEFT JOIN members m ON m.id = p.member LEFT JOIN class c ON c.account = p.account"
              " LEFT JOIN bots b ON b.id ="
              "  (SELECT bot" ITS_BOTS "ORDER BY status = 'disqualified', rank LIMIT 1)"
              " LEFT JOIN entrants s ON s.event = ?1 AND s.bot = b.id"
              " LEFT JOIN versions v ON v.bot = s.bot AND v.number = s.version"
              " LEFT JOIN bots o ON o.id = s.original"
              " WHERE p.event = ?1 AND iif(p.member, m.id, NOT a.is_erased)"
              " ORDER BY a.key, p.member",
              INTEGER(record->id), INTEGER(record->number), TEXT(event_kind_name(record->kind)),
              TEXT(record->round_name), INTEGER(ACCOUNT_HOUSE)));
}

json_t *standings_name_people(struct db *db, int64_t event, int64_t account)
{
    sqlite3_stmt *row = QUERY(db,
                              "SELECT group_concat(name, ', ') FROM participants p"
                              " JOIN members ON id = member WHERE event = ? AND p.account = ?",
                              INTEGER(event), INTEGER(account));
    return db_next(db, row) && *row_text(row, 0) ? json_string(row_text(row, 0)) : json_null();
}

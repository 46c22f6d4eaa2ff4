#include "server/store/events.h"

#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "server/store/db.h"
#include "server/util/json.h"

enum { PROVISIONALS_KEPT = 5 };

static const char *const kind_names[] = {"opening", "nightly", "forced", "final", "provisional"};
static const char *const state_names[] = {"running", "finished", "cancelled"};

const char *event_kind_name(enum event_kind kind)
{
    return kind_names[kind];
}

const char *event_state_name(enum event_state state)
{
    return state_names[state];
}

int64_t events_intern_setting(struct db *db, const struct setting *setting)
{
    struct buffer encoded = {0};
    setting_encode(setting, &encoded);
    struct engine_name engine = setting_game_engine(setting->rules.game);
    RUN(db, "INSERT OR IGNORE INTO settings (engine, encoded) VALUES (?, ?)", TEXT(engine.text),
        BLOB(encoded.data, encoded.size));
    int64_t id = RUN(db, "SELECT id FROM settings WHERE engine = ? AND encoded = ?",
                     TEXT(engine.text), BLOB(encoded.data, encoded.size));
    buffer_finish(&encoded);
    return id;
}

bool events_read_setting(struct db *db, int64_t id, struct setting *setting, char **engine)
{
    *setting = (struct setting){0};
    sqlite3_stmt *row = QUERY(db, "SELECT encoded, engine FROM settings WHERE id = ?", INTEGER(id));
    if (!db_next(db, row))
        return db_damaged(db, "event");
    if (engine)
        *engine = string_copy(row_text(row, 1));
    const void *encoded = sqlite3_column_blob(row, 0);
    struct wire in = wire_open(encoded, (size_t)sqlite3_column_bytes(row, 0));
    struct error error;
    return setting_decode(setting, &in, &error) ||
           db_damaged(db, "setting, or one from a newer koth");
}

int64_t events_next_number(struct db *db)
{
    return RUN(db, "SELECT max(number) FROM events") + 1;
}

/*
 * Only the standing of a bot's last finished provisional matches is ever shown. The matches of its
 * last few submissions can still be asked for by their ids, which takes their entrants.
 */
static void drop_superseded(struct db *db, int64_t bot)
{
    int64_t shown =
        RUN(db, "SELECT max(id) FROM events WHERE focus = ? AND state = 'finished'", INTEGER(bot));
    int64_t last_dropped =
        RUN(db, "SELECT id FROM events WHERE focus = ? ORDER BY id DESC LIMIT 1 OFFSET ?",
            INTEGER(bot), INTEGER(PROVISIONALS_KEPT));
    RUN(db, "DELETE FROM boards WHERE event IN (SELECT id FROM events WHERE focus = ? AND id < ?)",
        INTEGER(bot), INTEGER(shown));
    RUN(db,
        "DELETE FROM entrants WHERE event IN (SELECT id FROM events WHERE focus = ? AND id <= ? "
        "AND id != ?)",
        INTEGER(bot), INTEGER(last_dropped), INTEGER(shown));
    RUN(db, "DELETE FROM events WHERE focus = ? AND id <= ? AND id != ?", INTEGER(bot),
        INTEGER(last_dropped), INTEGER(shown));
}

void events_add(struct db *db, struct event_record *record, int64_t now)
{
    int64_t id = RUN(
        db,
        "INSERT INTO events (game, kind, number, focus, setting, series, games, state, started_at)"
        " VALUES (?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, 'running', ?) RETURNING id",
        TEXT(record->game->name), TEXT(kind_names[record->kind]), INTEGER(record->number),
        INTEGER(record->focus), INTEGER(record->setting), INTEGER(record->series),
        INTEGER(record->games), INTEGER(now));
    RUN(db,
        "INSERT INTO entrants (event, bot, version)"
        " SELECT ?, id, version FROM bots WHERE game = ? AND status = 'active'",
        INTEGER(id), TEXT(record->game->name));
    drop_superseded(db, record->focus);
    events_find(db, id, record);
}

bool events_find(struct db *db, int64_t id, struct event_record *record)
{
    *record = (struct event_record){0};
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT game, kind, state, number, focus,"
        " (SELECT account FROM bots WHERE id = focus), setting, series, games,"
        " (SELECT count(*) FROM entrants WHERE event = ?1 AND NOT removed), seconds, last_result"
        " FROM events WHERE id = ?1",
        INTEGER(id));
    if (!db_next(db, row))
        return false;
    struct error error;
    const struct game *game = registry_find(row_text(row, 0), &error);
    if (!game)
        return db_damaged(db, "event, or one from a newer koth");
    *record = (struct event_record){
        .id = id,
        .game = game,
        .kind = row_choice(row, 1, kind_names, COUNT_OF(kind_names)),
        .state = row_choice(row, 2, state_names, COUNT_OF(state_names)),
        .number = row_integer(row, 3),
        .focus = row_integer(row, 4),
        .account = row_integer(row, 5),
        .setting = row_integer(row, 6),
        .series = row_integer(row, 7),
        .games = (uint32_t)row_integer(row, 8),
        .entrant_count = (size_t)row_integer(row, 9),
        .seconds = row_real(row, 10),
        .last_result = row_integer(row, 11),
    };
    return true;
}

void events_include_removed(struct db *db, struct event_record *record)
{
    record->includes_removed = true;
    record->entrant_count =
        (size_t)RUN(db, "SELECT count(*) FROM entrants WHERE event = ?", INTEGER(record->id));
}

bool events_find_tournament(struct db *db, int64_t number, struct event_record *record)
{
    return events_find(db, RUN(db, "SELECT id FROM events WHERE number = ?", INTEGER(number)),
                       record);
}

bool events_find_tournament_before(struct db *db, const struct game *game, int64_t number,
                                   struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events WHERE game = ? AND state = 'finished' AND number < ?"
                     " ORDER BY number DESC LIMIT 1",
                     TEXT(game->name), INTEGER(number));
    return events_find(db, id, record);
}

bool events_find_last_tournament(struct db *db, const struct game *game,
                                 struct event_record *record)
{
    return events_find_tournament_before(db, game, INT64_MAX, record);
}

bool events_find_provisional(struct db *db, int64_t bot, struct event_record *record)
{
    return events_find(db, RUN(db, "SELECT max(id) FROM events WHERE focus = ?", INTEGER(bot)),
                       record);
}

bool events_next_placing(struct db *db, const struct game *game, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events v WHERE id > ? AND game = ? AND id ="
                     " (SELECT max(id) FROM events WHERE focus = v.focus AND state = 'finished')"
                     " ORDER BY id LIMIT 1",
                     INTEGER(record->id), TEXT(game->name));
    return events_find(db, id, record);
}

bool events_next_running(struct db *db, struct event_record *record)
{
    int64_t id = RUN(db, "SELECT min(id) FROM events WHERE state = 'running' AND id > ?",
                     INTEGER(record->id));
    return events_find(db, id, record);
}

int64_t events_count_running(struct db *db, const struct game *game, enum event_kind kind)
{
    return RUN(db, "SELECT count(*) FROM events WHERE state = 'running' AND game = ? AND kind = ?",
               TEXT(game->name), TEXT(kind_names[kind]));
}

void events_change_setting(struct db *db, int64_t id, int64_t setting)
{
    RUN(db, "UPDATE events SET setting = ?1 WHERE id = ?2 AND setting != ?1", INTEGER(setting),
        INTEGER(id));
}

void events_cancel(struct db *db, int64_t id)
{
    RUN(db, "UPDATE events SET state = 'cancelled' WHERE id = ? AND state = 'running'",
        INTEGER(id));
}

void events_cancel_provisional(struct db *db)
{
    RUN(db, "UPDATE events SET state = 'cancelled' WHERE state = 'running' AND focus > 0");
}

void events_set_seconds(struct db *db, int64_t id, double seconds)
{
    RUN(db, "UPDATE events SET seconds = ? WHERE id = ?", REAL(seconds), INTEGER(id));
}

void events_read_entrants(struct db *db, const struct event_record *record,
                          struct entrant entrants[])
{
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT b.name, a.name, e.bot, e.version, v.source, b.account,"
        " row_number() OVER (ORDER BY v.created_at, v.source, e.bot),"
        " nullif(first_value(e.bot) OVER (PARTITION BY v.source ORDER BY v.created_at, e.bot),"
        "  e.bot) * (SELECT merges_copies FROM events WHERE id = ?1),"
        " e.benched, b.status = 'active' FROM entrants e"
        " JOIN bots b ON b.id = e.bot JOIN accounts a ON a.id = b.account"
        " JOIN versions v ON v.bot = e.bot AND v.number = e.version"
        " WHERE e.event = ?1 AND (?2 OR NOT e.removed) ORDER BY b.name",
        INTEGER(record->id), INTEGER(record->includes_removed));
    for (struct entrant *entrant = entrants;
         entrant < entrants + record->entrant_count && db_next(db, row); entrant++) {
        row_copy_text(row, 0, entrant->name, sizeof entrant->name);
        row_copy_text(row, 1, entrant->owner, sizeof entrant->owner);
        entrant->bot = row_integer(row, 2);
        entrant->version = row_integer(row, 3);
        entrant->source_id = row_integer(row, 4);
        entrant->account = row_integer(row, 5);
        entrant->seniority = row_integer(row, 6);
        entrant->original = row_integer(row, 7);
        entrant->is_benched = row_integer(row, 8);
        entrant->is_in_play = row_integer(row, 9);
    }
}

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
    drop_superseded(db, RUN(db, "SELECT focus FROM events WHERE id = ?", INTEGER(id)));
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
               " WHERE v.id > ? AND e.rank > 0 AND NOT e.removed LIMIT 1",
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
                  "SELECT number AS tournament, kind, state, started_at, finished_at,"
                  " (SELECT count(*) FROM entrants WHERE event = v.id AND NOT removed) AS entrants,"
                  " b.name AS winner, b.status AS winner_status FROM events v"
                  " LEFT JOIN bots b ON b.id ="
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
                  " WHERE v.number > 0 AND v.state = 'finished' ORDER BY v.number",
                  INTEGER(bot)));
}

#include "server/store/events.h"

#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "server/store/db.h"
#include "server/store/rounds.h"

enum { PROVISIONALS_KEPT = 5 };

static const char *const kind_names[] = {"opening", "nightly", "periodic",   "round",
                                         "forced",  "final",   "provisional"};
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
void events_drop_superseded(struct db *db, int64_t bot)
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

void events_add(struct db *db, struct event_record *record, const struct round *round, int64_t now)
{
    int64_t id = RUN(
        db,
        "INSERT INTO events (game, kind, number, focus, setting, series, games, state, started_at,"
        " round, is_hidden) VALUES (?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, 'running', ?, ?, ?)"
        " RETURNING id",
        TEXT(record->game->name), TEXT(kind_names[record->kind]), INTEGER(record->number),
        INTEGER(record->focus), INTEGER(record->setting), INTEGER(record->series),
        INTEGER(record->games), INTEGER(now), TEXT(round ? round->name : NULL),
        INTEGER(record->is_hidden));
    if (round)
        rounds_add_entrants(db, record->game, round, id);
    else
        RUN(db,
            "INSERT INTO entrants (event, bot, version)"
            " SELECT ?, id, version FROM bots WHERE game = ? AND status = 'active'",
            INTEGER(id), TEXT(record->game->name));
    events_drop_superseded(db, record->focus);
    events_find(db, id, record);
}

bool events_find(struct db *db, int64_t id, struct event_record *record)
{
    *record = (struct event_record){0};
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT game, kind, state, number, focus,"
        " (SELECT account FROM bots WHERE id = focus), setting, series, games,"
        " (SELECT count(*) FROM entrants WHERE event = ?1 AND NOT removed), seconds, last_result,"
        " is_hidden, round FROM events WHERE id = ?1",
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
        .is_hidden = row_integer(row, 12),
    };
    row_copy_text(row, 13, record->round, sizeof record->round);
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
                     " AND NOT is_hidden ORDER BY number DESC LIMIT 1",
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

bool events_find_round(struct db *db, const struct game *game, const char *round,
                       struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT max(id) FROM events"
                     " WHERE game = ? AND round = ? COLLATE NOCASE AND state != 'cancelled'",
                     TEXT(game->name), TEXT(round));
    return events_find(db, id, record);
}

bool events_find_last_played(struct db *db, const struct game *game, struct event_record *record)
{
    int64_t id =
        RUN(db, "SELECT max(id) FROM events WHERE game = ? AND number > 0 AND state = 'finished'",
            TEXT(game->name));
    return events_find(db, id, record);
}

bool events_is_for_ladder(const struct event_record *record)
{
    return !record->is_hidden && record->kind != EVENT_ROUND;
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

bool events_next_hidden(struct db *db, struct event_record *record)
{
    int64_t id =
        RUN(db, "SELECT min(id) FROM events WHERE is_hidden AND state != 'cancelled' AND id > ?",
            INTEGER(record->id));
    return events_find(db, id, record);
}

bool events_next_board_with(struct db *db, int64_t account, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT event FROM boards o WHERE event > ? AND EXISTS (SELECT 1 FROM bots b"
                     "  CROSS JOIN entrants e ON e.event = o.event AND e.bot = b.id"
                     "  WHERE b.account = ?) ORDER BY event LIMIT 1",
                     INTEGER(record->id), INTEGER(account));
    return events_find(db, id, record);
}

void events_fix_order(struct db *db, int64_t bot)
{
    RUN(db,
        "UPDATE entrants SET position = o.position FROM ("
        " SELECT e.event, e.bot, row_number() OVER (PARTITION BY e.event ORDER BY b.name) AS "
        "position"
        " FROM entrants e JOIN bots b ON b.id = e.bot"
        " WHERE e.event IN (SELECT event FROM entrants WHERE bot = ? AND position IS NULL)) o"
        " WHERE entrants.event = o.event AND entrants.bot = o.bot",
        INTEGER(bot));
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

void events_reveal(struct db *db, int64_t id)
{
    RUN(db, "UPDATE events SET is_hidden = 0 WHERE id = ?", INTEGER(id));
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
        " WHERE e.event = ?1 AND (?2 OR NOT e.removed) ORDER BY e.position, b.name",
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

json_t *events_list_entrants(struct db *db, int64_t id)
{
    return db_rows(db, QUERY(db,
                             "SELECT b.name, e.version FROM entrants e JOIN bots b ON b.id = e.bot"
                             " WHERE e.event = ? ORDER BY b.key",
                             INTEGER(id)));
}

#include "server/store/events/events.h"

#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "engine/ranking/standings.h"
#include "server/store/db.h"

enum { PROVISIONALS_KEPT = 5 };

static const char *const kind_names[] = {"opening", "nightly", "periodic", "round",
                                         "forced",  "final",   "knockout", "provisional"};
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

void events_note_game(struct db *db, const struct setting *setting)
{
    const struct game *game = setting->rules.game;
    if (game->script)
        events_intern_setting(db, setting);
    if (game->original)
        RUN(db, "INSERT OR IGNORE INTO seasons VALUES (?, ?)", TEXT(game->name),
            TEXT(game->original->name));
}

static bool recall_game(const struct game *stored, struct error *error)
{
    const struct game *game = registry_find(stored->name, &(struct error){0});
    return game ? registry_check_same_kind(stored, game, error) : registry_enrol(stored, error);
}

bool events_recall_games(struct db *db, struct error *error)
{
    bool fits = true;
    struct error unknown;
    for (sqlite3_stmt *row = QUERY(db, "SELECT name, game FROM seasons"); db_next(db, row);) {
        const struct game *original = registry_find(row_text(row, 1), &unknown);
        fits &= !original || recall_game(registry_season(row_text(row, 0), original), error);
    }
    for (sqlite3_stmt *row = QUERY(db, "SELECT encoded FROM settings ORDER BY id DESC");
         db_next(db, row);) {
        const void *encoded = sqlite3_column_blob(row, 0);
        struct wire in = wire_open(encoded, (size_t)sqlite3_column_bytes(row, 0));
        struct setting setting = {0};
        fits &= !setting_decode(&setting, &in, &unknown) || recall_game(setting.rules.game, error);
        setting_finish(&setting);
    }
    return fits;
}

/* The version of a host's game that the event plays, which need not be the latest. */
static const struct game *read_game(struct db *db, const char *name, int64_t setting_id)
{
    struct error error;
    struct setting setting = {0};
    const struct game *game = registry_find(name, &error);
    if (game && game->script)
        game = events_read_setting(db, setting_id, &setting, NULL) ? setting.rules.game : NULL;
    setting_finish(&setting);
    return game;
}

int64_t events_renew_setting(struct db *db, int64_t id)
{
    struct setting setting;
    if (events_read_setting(db, id, &setting, NULL))
        id = events_intern_setting(db, &setting);
    setting_finish(&setting);
    return id;
}

/*
 * Only the standing of a bot's last finished provisional matches is ever shown. The matches of its
 * last few submissions can still be asked for by their ids, which takes their entrants.
 */
static void drop_old_provisionals(struct db *db, int64_t bot)
{
    int64_t shown =
        RUN(db, "SELECT max(id) FROM events WHERE focus = ? AND state = 'finished'", INTEGER(bot));
    int64_t last_dropped =
        RUN(db, "SELECT id FROM events WHERE focus = ? ORDER BY id DESC LIMIT 1 OFFSET ?",
            INTEGER(bot), INTEGER(PROVISIONALS_KEPT));
    RUN(db,
        "DELETE FROM entrants WHERE event IN (SELECT id FROM events WHERE focus = ? AND id <= ? "
        "AND id != ?)",
        INTEGER(bot), INTEGER(last_dropped), INTEGER(shown));
    RUN(db, "DELETE FROM events WHERE focus = ? AND id <= ? AND id != ?", INTEGER(bot),
        INTEGER(last_dropped), INTEGER(shown));
}

void events_find_copies(struct db *db, int64_t id)
{
    RUN(db,
        "UPDATE entrants SET original = first FROM ("
        " SELECT e.bot AS entrant, nullif(first_value(e.bot) OVER ("
        "  PARTITION BY e.source ORDER BY v.shaped_at, v.source != e.source, e.bot), e.bot) AS "
        "first"
        " FROM entrants e JOIN versions v ON v.bot = e.bot AND v.number = e.version"
        " WHERE e.event = ?1 AND NOT e.removed)"
        " WHERE event = ?1 AND bot = entrant AND original IS NOT first",
        INTEGER(id));
}

/* Copies all play the source that was entered first. */
static void choose_sources(struct db *db, int64_t id)
{
    RUN(db,
        "UPDATE entrants SET source = first FROM ("
        " SELECT e.bot AS entrant, first_value(v.source) OVER ("
        "  PARTITION BY iif(is_lenient, s.hash, s.shape) ORDER BY v.shaped_at, v.source) AS first"
        " FROM events JOIN entrants e ON e.event = events.id"
        " JOIN versions v ON v.bot = e.bot AND v.number = e.version"
        " JOIN sources s ON s.id = v.source WHERE events.id = ?1)"
        " WHERE event = ?1 AND bot = entrant",
        INTEGER(id));
}

static const char *order_name(int order)
{
    return order == CONFIG_UNSET ? NULL : ranking_order_names[order];
}

int64_t events_insert(struct db *db, const struct event_record *record, int64_t earlier,
                      int64_t now)
{
    return RUN(
        db,
        "INSERT INTO events (game, kind, number, focus, setting, series, games, state, started_at,"
        " shown_at, round, cut_off, front_at, turn, ranked_by, is_reseeded, sample,"
        " seeded_by, ties_shown, is_lenient)"
        " VALUES (?, ?, nullif(?, 0), nullif(?, 0), ?, ?, ?, 'running', ?, nullif(?, 0),"
        " nullif(?, 0), ?, ?, coalesce(nullif(?, 0), (SELECT max(turn) + 1 FROM events), 1), ?, ?,"
        " ?, nullif(?, 0), iif(?, 0, NULL),"
        " EXISTS (SELECT 1 FROM events WHERE id = ? AND is_lenient)) RETURNING id",
        TEXT(record->game->name), TEXT(kind_names[record->kind]), INTEGER(record->number),
        INTEGER(record->focus), INTEGER(record->setting), INTEGER(record->series),
        INTEGER(record->games), INTEGER(now), INTEGER(record->is_hidden ? 0 : now),
        INTEGER(record->round), INTEGER(record->cut_off), INTEGER(record->front_at),
        INTEGER(record->turn), TEXT(order_name(record->order)), INTEGER(record->is_reseeded),
        INTEGER(record->sample), INTEGER(record->seeded_by), INTEGER(record->is_veiled),
        INTEGER(earlier));
}

void events_add(struct db *db, struct event_record *record, const struct field *field, int64_t now)
{
    int64_t id = events_insert(db, record, field->earlier, now);
    fields_enter_bots(db, field, id);
    choose_sources(db, id);
    events_find_copies(db, id);
    if (record->focus)
        drop_old_provisionals(db, record->focus);
    else
        fields_enter_people(db, field, id);
    events_find(db, id, record);
}

bool events_finish(struct db *db, const struct event_record *record, int order, int64_t now)
{
    if (!RUN(db,
             "UPDATE events SET state = 'finished', finished_at = ?, ranked_by = ?,"
             " last_result = (SELECT max(id) FROM results)"
             " WHERE id = ? AND state = 'running' RETURNING 1",
             INTEGER(now), TEXT(order_name(order)), INTEGER(record->id)))
        return false;
    RUN(db, "UPDATE events SET is_superseded = 1 WHERE round = ? AND game = ? AND id < ?",
        INTEGER(record->round), TEXT(record->game->name), INTEGER(record->id));
    drop_old_provisionals(db, record->focus);
    return true;
}

bool events_find(struct db *db, int64_t id, struct event_record *record)
{
    *record = (struct event_record){0};
    sqlite3_stmt *row = QUERY(
        db,
        "SELECT game, kind, state, number, focus,"
        " (SELECT account FROM bots WHERE id = focus), setting, series, games,"
        " (SELECT count(*) FROM entrants WHERE event = ?1 AND NOT removed), seconds, last_result,"
        " round, (SELECT name FROM rounds WHERE id =" ITS_ROUND "), cut_off, front_at, turn,"
        " ranked_by, shown_at IS NULL, is_superseded, is_reseeded,"
        " EXISTS (SELECT 1 FROM members), sample,"
        " (SELECT count(*) FROM entrants WHERE event = ?1 AND removed), seeded_by,"
        " ties_shown NOTNULL, ties_shown FROM events v WHERE id = ?1",
        INTEGER(id));
    if (!db_next(db, row))
        return false;
    const struct game *game = read_game(db, row_text(row, 0), row_integer(row, 6));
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
        .round = row_integer(row, 12),
        .cut_off = row_integer(row, 14),
        .front_at = row_integer(row, 15),
        .turn = row_integer(row, 16),
        .order = *row_text(row, 17) ? row_choice(row, 17, ranking_order_names, ORDER_COUNT)
                                    : CONFIG_UNSET,
        .is_hidden = row_integer(row, 18),
        .is_superseded = row_integer(row, 19),
        .is_reseeded = row_integer(row, 20),
        .has_roster = row_integer(row, 21),
        .sample = (uint32_t)row_integer(row, 22),
        .removed_count = (size_t)row_integer(row, 23),
        .seeded_by = row_integer(row, 24),
        .is_veiled = row_integer(row, 25),
        .ties_shown = (size_t)row_integer(row, 26),
    };
    row_copy_text(row, 13, record->round_name, sizeof record->round_name);
    return true;
}

json_t *events_describe(const struct event_record *record)
{
    return json_pack("{s:I, s:s, s:s, s:s?}", "tournament", (json_int_t)record->number, "game",
                     record->game->name, "kind", kind_names[record->kind], "round",
                     record->round_name[0] ? record->round_name : NULL);
}

bool events_find_provisional(struct db *db, int64_t bot, struct event_record *record)
{
    return events_find(db, RUN(db, "SELECT max(id) FROM events WHERE focus = ?", INTEGER(bot)),
                       record);
}

bool events_is_for_ladder(const struct event_record *record)
{
    return !record->is_hidden && record->kind != EVENT_ROUND && record->kind != EVENT_KNOCKOUT;
}

bool events_next_debut(struct db *db, const struct game *game, struct event_record *record)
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

void events_change_plan(struct db *db, const struct event_record *record)
{
    RUN(db,
        "UPDATE events SET (setting, series, sample) = (?1, ?2, ?3)"
        " WHERE id = ?4 AND (setting, series, sample) != (?1, ?2, ?3)",
        INTEGER(record->setting), INTEGER(record->series), INTEGER(record->sample),
        INTEGER(record->id));
}

void events_cancel(struct db *db, int64_t id)
{
    RUN(db, "UPDATE events SET state = 'cancelled' WHERE id = ? AND state = 'running'",
        INTEGER(id));
}

void events_cancel_provisional(struct db *db, const struct game *game)
{
    RUN(db,
        "UPDATE events SET state = 'cancelled' WHERE state = 'running' AND focus > 0 AND game = ?",
        TEXT(game->name));
}

void events_set_seconds(struct db *db, int64_t id, double seconds)
{
    RUN(db, "UPDATE events SET seconds = ? WHERE id = ?", REAL(seconds), INTEGER(id));
}

struct entrant *events_read_entrants(struct db *db, const struct event_record *record)
{
    size_t count = record->entrant_count + record->removed_count;
    struct entrant *entrants = memory_zeroed(count, sizeof *entrants);
    sqlite3_stmt *row =
        QUERY(db,
              "SELECT b.name, a.name, e.bot, e.version, e.source, b.account, row_number() OVER ("
              "  ORDER BY v.shaped_at, e.source, v.source != e.source, e.bot),"
              " e.original, e.benched, e.is_late FROM entrants e"
              " JOIN bots b ON b.id = e.bot JOIN accounts a ON a.id = b.account"
              " JOIN versions v ON v.bot = e.bot AND v.number = e.version"
              " WHERE e.event = ? ORDER BY e.removed, e.position",
              INTEGER(record->id));
    for (struct entrant *entrant = entrants; entrant < entrants + count && db_next(db, row);
         entrant++) {
        row_copy_text(row, 0, entrant->name, sizeof entrant->name);
        row_copy_text(row, 1, entrant->owner, sizeof entrant->owner);
        entrant->bot = row_integer(row, 2);
        entrant->version = row_integer(row, 3);
        entrant->source_id = row_integer(row, 4);
        entrant->account = row_integer(row, 5);
        entrant->seniority = row_integer(row, 6);
        entrant->original = row_integer(row, 7);
        entrant->is_benched = row_integer(row, 8);
        entrant->is_late = row_integer(row, 9);
    }
    return entrants;
}

json_t *events_list_entrants(struct db *db, int64_t id)
{
    return db_rows(
        db, QUERY(db,
                  "SELECT b.id, b.name, b.account, b.status, e.version, removed AS \"removed?\""
                  " FROM entrants e JOIN bots b ON b.id = e.bot"
                  " WHERE e.event = ? ORDER BY e.position",
                  INTEGER(id)));
}

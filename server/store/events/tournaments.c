#include "server/store/events/tournaments.h"

#include "server/store/db.h"
#include "server/util/json.h"

/* Whether the round of event `v` has a later tournament `l`, in which `condition` holds. */
#define HAS_LATER(condition)                                                                       \
    " EXISTS (SELECT 1 FROM events l"                                                              \
    "  WHERE l.round = v.round AND l.game = v.game AND l.id > v.id AND " condition ") "

/* clang-format off */
#define IS_REPLACED HAS_LATER("l.state != 'cancelled'")
#define IS_ON_SHOW                                                                                 \
    " v.number > 0 AND v.seeded_by ISNULL AND v.state = 'finished' AND v.shown_at AND NOT"                         \
    HAS_LATER("l.state = 'finished' AND l.shown_at")
/* clang-format on */

int64_t tournaments_next_number(struct db *db)
{
    return RUN(db, "SELECT max(number) FROM events") + 1;
}

bool tournaments_find(struct db *db, int64_t number, struct event_record *record)
{
    return events_find(db, RUN(db, "SELECT id FROM events WHERE number = ?", INTEGER(number)),
                       record);
}

bool tournaments_find_front(struct db *db, const struct game *game, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events v WHERE game = ? AND" IS_ON_SHOW
                     "ORDER BY front_at DESC, turn DESC LIMIT 1",
                     TEXT(game->name));
    return events_find(db, id, record);
}

bool tournaments_find_previous(struct db *db, const struct event_record *later,
                               struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events v WHERE game = ? AND (cut_off, number) < (?, ?)"
                     " AND coalesce(round != ?, 1) AND" IS_ON_SHOW
                     "ORDER BY cut_off DESC, number DESC LIMIT 1",
                     TEXT(later->game->name), INTEGER(later->cut_off), INTEGER(later->number),
                     INTEGER(later->round));
    return events_find(db, id, record);
}

bool tournaments_find_for_ladder(struct db *db, const struct game *game,
                                 struct event_record *record)
{
    int64_t id =
        RUN(db, "SELECT max(id) FROM events v WHERE game = ? AND kind != 'round' AND" IS_ON_SHOW,
            TEXT(game->name));
    return events_find(db, id, record);
}

bool tournaments_find_result(struct db *db, const struct game *game, int64_t round,
                             struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events WHERE game = ? AND ? IN (0, round) AND number > 0"
                     " AND seeded_by ISNULL AND state = 'finished' AND NOT is_superseded"
                     " ORDER BY kind = 'final' DESC, round IS NULL, cut_off DESC, number DESC",
                     TEXT(game->name), INTEGER(round));
    return events_find(db, id, record);
}

bool tournaments_next_result(struct db *db, const struct game *game, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events WHERE game = ? AND round > 0 AND state = 'finished'"
                     " AND NOT is_superseded AND (kind = 'final', cut_off, id) > (?, ?, ?)"
                     " ORDER BY kind = 'final', cut_off, id LIMIT 1",
                     TEXT(game->name), INTEGER(record->kind == EVENT_FINAL),
                     INTEGER(record->cut_off), INTEGER(record->id));
    return events_find(db, id, record);
}

bool tournaments_find_latest(struct db *db, const struct game *game, int64_t round,
                             struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events WHERE round = ? AND game = ?"
                     " ORDER BY state = 'cancelled', id DESC LIMIT 1",
                     INTEGER(round), TEXT(game->name));
    return events_find(db, id, record);
}

bool tournaments_next_result_with(struct db *db, int64_t bot, struct event_record *record)
{
    int64_t id = RUN(db,
                     "SELECT min(v.id) FROM events v"
                     " CROSS JOIN entrants e ON e.event = v.id AND e.bot = ? AND NOT e.removed"
                     " WHERE v.round > 0 AND state = 'finished' AND NOT is_superseded AND v.id > ?",
                     INTEGER(bot), INTEGER(record->id));
    return events_find(db, id, record);
}

int64_t tournaments_seeds_shown_at(struct db *db, const struct event_record *record)
{
    return RUN(db, "SELECT min(shown_at) FROM events WHERE round = ? AND game = ? AND series = ?",
               INTEGER(record->round), TEXT(record->game->name), INTEGER(record->series));
}

void tournaments_postpone(struct db *db, int64_t id, int64_t cut_off)
{
    RUN(db,
        "UPDATE events SET cut_off = ?1, front_at = max(front_at, ?1),"
        " turn = (SELECT max(turn) + 1 FROM events) WHERE id = ?2",
        INTEGER(cut_off), INTEGER(id));
}

/* A hidden round is either played and still hidden, or is yet to be played for this deadline. */
bool tournaments_must_hide(struct db *db, const struct event_record *record)
{
    return RUN(
        db,
        "SELECT 1 FROM events v WHERE round > 0 AND round != ?3 AND game = ?1"
        " AND shown_at IS NULL AND state != 'cancelled' AND cut_off <= ?2 AND NOT" IS_REPLACED
        "UNION ALL SELECT 1 FROM rounds r WHERE is_hidden AND deadline BETWEEN 1 AND ?2"
        " AND (id = ?3 OR is_listed AND NOT is_settled AND instr(games, json_quote(?1)))"
        " AND NOT EXISTS (SELECT 1 FROM events"
        "  WHERE round = r.id AND game = ?1 AND cut_off >= r.deadline AND shown_at)",
        TEXT(record->game->name), INTEGER(record->cut_off), INTEGER(record->round));
}

static void show(struct db *db, const struct event_record *record, bool in_front, int64_t now)
{
    RUN(db, "UPDATE events SET shown_at = ?1 WHERE id = ?2 OR seeded_by = ?2", INTEGER(now),
        INTEGER(record->id));
    if (in_front)
        RUN(db,
            "UPDATE events SET front_at = ?, turn = (SELECT max(turn) + 1 FROM events)"
            " WHERE id = ?",
            INTEGER(now), INTEGER(record->id));
}

json_t *tournaments_reveal(struct db *db, const struct event_record *only, int64_t now)
{
    json_t *hidden = db_rows(
        db, QUERY(db,
                  "SELECT v.id, iif(?1, v.id = ?1, r.is_hidden) AS \"asked?\""
                  " FROM events v LEFT JOIN rounds r ON r.id = v.round"
                  " WHERE shown_at IS NULL AND state != 'cancelled' AND ?2 IN ('', v.game)"
                  " AND seeded_by ISNULL"
                  " AND (v.id = ?1 OR NOT" IS_REPLACED ") ORDER BY v.cut_off, 2 DESC, number",
                  INTEGER(only ? only->id : 0), TEXT(only ? only->game->name : "")));
    json_t *revealed = json_array();
    size_t behind = 0;
    size_t index;
    const json_t *row;
    json_array_foreach (hidden, index, row) {
        struct event_record record;
        bool is_asked = json_get_flag(row, "asked");
        if (!events_find(db, json_get_integer(row, "id"), &record) ||
            (!is_asked && tournaments_must_hide(db, &record)))
            continue;
        bool in_front = is_asked || record.round;
        show(db, &record, in_front, now);
        json_array_insert_new(revealed, in_front ? json_array_size(revealed) : behind++,
                              events_describe(&record));
    }
    json_decref(hidden);
    return revealed;
}

/* The bot that won event `v`, once that may be told. */
#define WINNER                                                                                     \
    " bots b ON v.shown_at AND v.ties_shown ISNULL AND b.id = coalesce(v.champion,"                \
    "  (SELECT bot FROM entrants WHERE event = v.id AND rank = 1 AND NOT removed)) "

json_t *tournaments_list(struct db *db, const struct game *game, const char *kind, int64_t before,
                         int64_t most)
{
    return db_rows(
        db, QUERY(db,
                  "SELECT number AS tournament, kind, r.name AS round,"
                  " shown_at ISNULL OR ties_shown NOTNULL AS \"hidden?\","
                  " iif(shown_at, ties_shown, NULL) AS ties_shown,"
                  " is_superseded AS \"superseded?\", state, started_at, finished_at,"
                  " (SELECT count(*) FROM entrants WHERE event = v.id AND NOT removed) AS entrants,"
                  " b.name AS winner, b.status AS winner_status"
                  " FROM events v LEFT JOIN rounds r ON r.id =" ITS_ROUND "LEFT JOIN" WINNER
                  " WHERE v.game = ? AND ? IN ('', kind) AND number < ?"
                  " ORDER BY number DESC LIMIT ?",
                  TEXT(game->name), TEXT(kind), INTEGER(before), INTEGER(most)));
}

json_t *tournaments_last_winner(struct db *db, const struct game *game, enum event_kind kind)
{
    return db_row(db, QUERY(db,
                            "SELECT b.name, a.name AS owner, number AS tournament FROM events v"
                            " JOIN" WINNER "JOIN accounts a ON a.id = b.account"
                            " WHERE v.game = ? AND kind = ? AND state = 'finished'"
                            " ORDER BY number DESC LIMIT 1",
                            TEXT(game->name), TEXT(event_kind_name(kind))));
}

bool tournaments_find_last_alike(struct db *db, const struct event_record *record,
                                 struct event_record *last)
{
    int64_t id = RUN(db,
                     "SELECT id FROM events WHERE number > 0 AND state = 'finished'"
                     " AND (setting, series, games) = (?, ?, ?) ORDER BY number DESC LIMIT 1",
                     INTEGER(record->setting), INTEGER(record->series), INTEGER(record->games));
    return events_find(db, id, last);
}

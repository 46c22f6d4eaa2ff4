#include "server/league/events/publish.h"

#include "engine/base/memory.h"
#include "server/documents/board.h"
#include "server/documents/describe.h"
#include "server/documents/notes.h"
#include "server/league/events/knockout.h"
#include "server/store/events/tournaments.h"
#include "server/util/json.h"

#include <stdlib.h>

/* The places gained, if the ranges are apart. A missing old range counts as wide as the new. */
static int64_t move_since(struct stored_standing before, const json_t *row)
{
    int64_t gain = before.place - json_get_integer(row, "place");
    int64_t low = json_get_integer(row, "rank_low");
    int64_t high = json_get_integer(row, "rank_high");
    bool are_apart = before.low ? before.low > high || before.high < low : llabs(gain) > high - low;
    return are_apart ? gain : 0;
}

void publish_standings(struct db *db, const struct event_record *record,
                       const struct round_robin *robin, json_t *board, const struct tally *tally)
{
    struct event_record previous;
    tournaments_find_previous(db, record, &previous);
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row) {
        int64_t bot = robin->entrants[round_robin_named(robin, json_get_text(row, "name"))].bot;
        struct stored_standing before = standings_read(db, previous.id, bot);
        json_object_set_new(row, "previous_rank", json_id(before.rank));
        if (before.rank)
            json_object_set_new(row, "move", json_integer(move_since(before, row)));
        standings_write(db, record->id, bot, row);
    }
    standings_write_totals(db, record->id, board, tally);
}

static void publish_newcomer(struct db *db, const struct ranking *ranking,
                             const struct round_robin *robin)
{
    for (size_t i = 0; i < robin->entrant_count; i++) {
        json_t *row = board_create_placed(robin, &ranking->debut, &ranking->estimate, i);
        standings_write(db, ranking->entrants->record.id, robin->entrants[i].bot, row);
        json_decref(row);
    }
}

static void read_standings(struct ranking *ranking, struct db *db)
{
    const struct entrants *entrants = ranking->entrants;
    ranking->stored = memory_zeroed(entrants->count, sizeof *ranking->stored);
    for (size_t i = 0; i < entrants->count; i++)
        ranking->stored[i] = standings_read(db, entrants->record.id, entrants->items[i].bot);
}

bool publish_event(struct db *db, struct ranking *ranking, const struct round_robin *robin,
                   int64_t now)
{
    struct event_record record = ranking->entrants->record;
    if (!events_finish(db, &record, (int)ranking->order, now))
        return false;
    for (size_t i = 0; i < robin->entrant_count; i++)
        if (round_robin_is_benched(robin, i))
            standings_set_benched(db, record.id, robin->entrants[i].bot);
    if (record.focus)
        publish_newcomer(db, ranking, robin);
    else
        publish_standings(db, &record, robin, ranking->board, &ranking->tally);
    read_standings(ranking, db);
    return true;
}

static void drop_if_null(json_t *object, const char *key)
{
    if (!json_has(object, key))
        json_object_del(object, key);
}

static void drop_absent_points(json_t *row)
{
    drop_if_null(row, "points");
    drop_if_null(row, "points_low");
    drop_if_null(row, "points_high");
}

static json_t *read_ranked_board(struct db *db, const struct game *game,
                                 const struct event_record *record)
{
    json_t *board = board_create_empty(game);
    struct setting setting = {0};
    if (record->id && events_read_setting(db, record->setting, &setting, NULL)) {
        json_t *standings = standings_list(db, record->id, 0);
        struct limits limits = setting_limits(&setting);
        for (size_t i = 0; i < json_array_size(standings); i++)
            drop_absent_points(json_array_get(standings, i));
        json_object_update_new(board, standings_read_totals(db, record->id));
        json_object_update_new(
            board, json_pack("{s:I, s:o, s:o, s:o, s:b, s:s*, s:b, s:b}", "tournament",
                             (json_int_t)record->number, "standings", standings, "rules",
                             describe_rules(&setting.rules), "limits", describe_limits(&limits),
                             "final", record->kind == EVENT_FINAL, "round",
                             record->round_name[0] ? record->round_name : NULL, "superseded",
                             record->is_superseded, "fresh_seeds", record->is_reseeded));
        if (!json_has(board, "recounted_at")) {
            json_object_del(board, "recounted_at");
            json_object_del(board, "removed");
        }
        struct plan plan = event_plan(record);
        drop_if_null(board, "owners");
        board_add_plan(board, &plan);
        notes_add(board);
    }
    setting_finish(&setting);
    return board;
}

json_t *publish_read_board(struct db *db, const struct game *game,
                           const struct event_record *record)
{
    struct event_record seeding;
    if (!events_find(db, record->seeded_by, &seeding))
        return read_ranked_board(db, game, record);
    json_t *board = read_ranked_board(db, game, &seeding);
    json_t *totals = standings_read_totals(db, record->id);
    json_object_update_new(board, json_pack("{s:I, s:I, s:O?, s:b, s:b, s:o}", "tournament",
                                            (json_int_t)record->number, "seeded_by",
                                            (json_int_t)seeding.number, "finished_at",
                                            json_object_get(totals, "finished_at"), "final", false,
                                            "superseded", record->is_superseded, "bracket",
                                            knockout_describe(db, record)));
    json_decref(totals);
    return board;
}

json_t *publish_read_newcomer(struct db *db, const struct event_record *record)
{
    json_t *rows = standings_list(db, record->id, record->focus);
    json_t *own = json_incref(json_array_get(rows, 0));
    json_t *totals = standings_read_totals(db, record->id);
    json_t *opponents = standings_list_opponents(db, record);
    for (size_t i = 0; i < json_array_size(opponents); i++)
        drop_if_null(json_array_get(opponents, i), "copy_of");
    drop_absent_points(own);
    static const char *const unused[] = {"rank_low",      "rank_high", "independent",
                                         "previous_rank", "move",      "status"};
    for (size_t i = 0; i < COUNT_OF(unused); i++)
        json_object_del(own, unused[i]);
    json_object_set(own, "finished_at", json_object_get(totals, "finished_at"));
    json_object_set_new(own, "entrants", json_integer((json_int_t)record->entrant_count));
    json_object_set_new(own, "opponents", opponents);
    struct stored_standing stored = standings_read(db, record->id, record->focus);
    struct estimate estimate = {true, (size_t)stored.rank, (size_t)stored.low, (size_t)stored.high,
                                .standing.record = stored.record};
    json_object_set_new(
        own, "estimate",
        stored.low ? board_create_estimate(&estimate, record->entrant_count, record->game->seats)
                   : json_null());
    json_decref(totals);
    json_decref(rows);
    return own;
}

/* A newcomer has a range only if its matches were cut short. */
void publish_to_ladder(struct ladder *ladder, const struct ranking *ranking)
{
    const struct entrants *entrants = ranking->entrants;
    const struct event_record *record = &entrants->record;
    if (record->focus) {
        struct debut debut = entrants_debut(entrants);
        debut.matches = ranking->stored[debut.newcomer].low ? 2 * record->games : 0;
        for (size_t i = 0; i < entrants->count; i++)
            if (i != debut.newcomer)
                debut.rivals[i].record = ranking->stored[i].record;
        ladder_add_newcomer(ladder, record->id, entrants->items, &debut);
        free(debut.rivals);
    } else {
        double *ratings = memory_zeroed(entrants->count, sizeof *ratings);
        for (size_t i = 0; i < entrants->count; i++)
            ratings[i] = ranking->stored[i].rating;
        struct plan plan = event_plan(record);
        ladder_add_tournament(ladder, record->id, entrants->items, &ranking->tally, ratings,
                              plan_is_dealt(&plan) || plan.sample ? 2 * record->games : 0);
        free(ratings);
    }
    for (size_t i = 0; i < entrants->count; i++)
        ladder_set_points(ladder, record->id, entrants->items[i].bot, ranking->stored[i].points);
}

static void read_event(struct ladder *ladder, struct db *db, const struct event_record *record)
{
    struct entrants entrants;
    struct ranking ranking = {&entrants};
    if (entrants_read(&entrants, db, record)) {
        if (record->number)
            standings_read_tally(db, record, &ranking.tally);
        read_standings(&ranking, db);
        publish_to_ladder(ladder, &ranking);
    }
    ranking_finish(&ranking);
    entrants_finish(&entrants);
}

void publish_read_ladder(struct ladder *ladder, struct db *db, const struct game *game)
{
    struct event_record record;
    if (tournaments_find_for_ladder(db, game, &record))
        read_event(ladder, db, &record);
    while (events_next_debut(db, game, &record))
        read_event(ladder, db, &record);
}

#include "server/league/events/publish.h"

#include "engine/base/memory.h"
#include "server/documents/board.h"
#include "server/store/db.h"
#include "server/store/entries.h"
#include "server/util/json.h"

#include <stdlib.h>

/* A row is a standing, or one of a newcomer's opponents. */
static size_t entrant_of_row(const struct entrants *entrants, const json_t *row)
{
    return entrants_named(entrants, json_get_text(row, "name"));
}

/* Each row gets its bot's present status. */
static void add_statuses(struct db *db, const struct game *game, json_t *board)
{
    json_t *bots = entries_list(db, game, 0);
    json_t *statuses = json_object();
    size_t index;
    json_t *row;
    json_array_foreach (bots, index, row)
        json_object_set(statuses, json_get_text(row, "name"), json_object_get(row, "status"));
    json_array_foreach (json_object_get(board, "standings"), index, row)
        json_object_set(row, "status", json_object_get(statuses, json_get_text(row, "name")));
    json_decref(statuses);
    json_decref(bots);
}

/* The places gained, if the ranges are apart. A missing old range counts as wide as the new. */
static int64_t move_since(struct stored_rank before, const json_t *row)
{
    int64_t gain = before.place - json_get_integer(row, "place");
    int64_t low = json_get_integer(row, "rank_low");
    int64_t high = json_get_integer(row, "rank_high");
    bool are_apart = before.low ? before.low > high || before.high < low : llabs(gain) > high - low;
    return are_apart ? gain : 0;
}

void publish_standings(struct db *db, const struct entrants *entrants, json_t *board)
{
    const struct event_record *record = &entrants->record;
    struct event_record previous;
    events_find_tournament_before(db, record->game, record->number, &previous);
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row) {
        int64_t bot = entrants->items[entrant_of_row(entrants, row)].bot;
        struct stored_rank before = events_rank_of(db, previous.id, bot);
        json_object_set_new(row, "previous_rank", json_id(before.rank));
        json_object_set_new(row, "move",
                            before.rank ? json_integer(move_since(before, row)) : json_null());
        events_set_standing(db, record->id, bot, row);
    }
    add_statuses(db, record->game, board);
    json_object_set_new(board, "tournament", json_integer(record->number));
    json_object_set_new(board, "final", json_boolean(record->kind == EVENT_FINAL));
    if (record->round[0])
        json_object_set_new(board, "round", json_string(record->round));
}

bool publish_event(struct db *db, struct ranking *ranking, const struct round_robin *robin,
                   int64_t now)
{
    const struct entrants *entrants = ranking->entrants;
    const struct event_record *record = &entrants->record;
    for (size_t i = 0; i < entrants->count; i++)
        if (round_robin_is_benched(robin, i))
            events_set_benched(db, record->id, entrants->items[i].bot);
    if (record->number)
        publish_standings(db, entrants, ranking->board);
    else
        ranking->board = board_create_placing(robin, &ranking->placing, &ranking->estimate);
    json_object_set_new(ranking->board, "finished_at", json_time(now));
    struct buffer text = {0};
    json_write(ranking->board, &text);
    bool is_stored =
        events_finish(db, record->id, &text, record->number ? &ranking->tally : NULL, now);
    buffer_finish(&text);
    return is_stored;
}

static json_t *load_board(struct db *db, int64_t event)
{
    struct buffer text = {0};
    events_read_board(db, event, &text);
    json_t *board = json_loads(text.data, 0, NULL);
    buffer_finish(&text);
    return board;
}

json_t *publish_read_board(struct db *db, const struct game *game,
                           const struct event_record *record)
{
    if (!record->id)
        return board_create_empty(game);
    json_t *board = load_board(db, record->id);
    if (!board) {
        db_damaged(db, "leaderboard");
        return board_create_empty(game);
    }
    board_upgrade(board);
    add_statuses(db, game, board);
    return board;
}

static void add_tournament(struct ladder *ladder, const struct entrants *entrants,
                           const json_t *board, const struct tally *tally)
{
    double *ratings = memory_zeroed(entrants->count + 1, sizeof *ratings);
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row)
        ratings[entrant_of_row(entrants, row)] = json_get_number(row, "rating");
    ladder_add_tournament(ladder, entrants->record.id, entrants->items, tally, ratings);
    free(ratings);
}

static void add_newcomer(struct ladder *ladder, const struct entrants *entrants,
                         const json_t *standing)
{
    struct placing placing = entrants_placing(entrants);
    placing.matches = json_has(standing, "estimate") ? 2 * entrants->record.games : 0;
    size_t index;
    const json_t *row;
    json_array_foreach (json_object_get(standing, "opponents"), index, row)
        placing.rivals[entrant_of_row(entrants, row)].record = board_read_record(row);
    ladder_add_newcomer(ladder, entrants->record.id, entrants->items, &placing);
    free(placing.rivals);
}

/* Both lists have one more place, for a name that is no entrant's. */
void publish_to_ladder(struct ladder *ladder, const struct entrants *entrants, const json_t *board,
                       const struct tally *tally)
{
    if (entrants->record.focus)
        add_newcomer(ladder, entrants, board);
    else
        add_tournament(ladder, entrants, board, tally);
}

static void read_event(struct ladder *ladder, struct db *db, const struct event_record *record)
{
    struct entrants entrants;
    struct tally tally = {0};
    if (record->number)
        events_read_tally(db, record, &tally);
    json_t *board = load_board(db, record->id);
    if (entrants_read(&entrants, db, record))
        publish_to_ladder(ladder, &entrants, board, &tally);
    json_decref(board);
    tally_finish(&tally);
    entrants_finish(&entrants);
}

void publish_read_ladder(struct ladder *ladder, struct db *db, const struct game *game)
{
    struct event_record record;
    events_find_last_tournament(db, game, &record);
    while (record.id && !events_is_for_ladder(&record))
        events_find_tournament_before(db, game, record.number, &record);
    if (record.id)
        read_event(ladder, db, &record);
    while (events_next_placing(db, game, &record))
        read_event(ladder, db, &record);
}

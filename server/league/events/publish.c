#include "server/league/events/publish.h"

#include "engine/base/memory.h"
#include "server/documents/board.h"
#include "server/util/json.h"

#include <stdlib.h>

/* A row is a standing, or one of a newcomer's opponents. */
static size_t entrant_of_row(const struct entrants *entrants, const json_t *row)
{
    return entrants_named(entrants, json_get_text(row, "name"));
}

static void complete_leaderboard(struct db *db, const struct entrants *entrants, json_t *board)
{
    const struct event_record *record = &entrants->record;
    struct event_record previous;
    events_find_tournament_before(db, record->game, record->number, &previous);
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row) {
        int64_t bot = entrants->items[entrant_of_row(entrants, row)].bot;
        json_object_set_new(row, "previous_rank", json_id(events_rank_of(db, previous.id, bot)));
        events_set_standing(db, record->id, bot, row);
    }
    json_object_set_new(board, "tournament", json_integer(record->number));
    json_object_set_new(board, "final", json_boolean(record->kind == EVENT_FINAL));
}

bool publish_event(struct db *db, struct ranking *ranking, const struct round_robin *robin,
                   int64_t now, struct buffer *text)
{
    const struct event_record *record = &ranking->entrants->record;
    if (record->number)
        complete_leaderboard(db, ranking->entrants, ranking->board);
    else
        ranking->board = board_add_conduct(
            board_create_placing(ranking->entrants->items, &ranking->placing, &ranking->estimate),
            robin, ranking->placing.newcomer);
    json_object_set_new(ranking->board, "finished_at", json_time(now));
    json_write(ranking->board, text);
    return events_finish(db, record->id, text, record->number ? &ranking->tally : NULL, now);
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
    struct placing placing = {
        .rivals = memory_zeroed(entrants->count + 1, sizeof(struct rival)),
        .count = entrants->count,
        .newcomer = entrants_focus(entrants),
        .matches = json_has(standing, "estimate") ? 2 * entrants->record.games : 0,
    };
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
    struct buffer text = {0};
    events_read_board(db, record->id, &text);
    if (record->number)
        events_read_tally(db, record, &tally);
    json_t *board = json_loads(text.data, 0, NULL);
    if (entrants_read(&entrants, db, record))
        publish_to_ladder(ladder, &entrants, board, &tally);
    json_decref(board);
    buffer_finish(&text);
    tally_finish(&tally);
    entrants_finish(&entrants);
}

void publish_read_ladder(struct ladder *ladder, struct db *db, const struct game *game)
{
    struct event_record record;
    if (events_find_last_tournament(db, game, &record))
        read_event(ladder, db, &record);
    while (events_next_placing(db, game, &record))
        read_event(ladder, db, &record);
}

#include "server/league/publish.h"

#include "engine/base/memory.h"
#include "server/documents/board.h"
#include "server/util/json.h"

#include <stdlib.h>

/*
 * Each event's tally carries forward what it knew. Two are read because a tournament that has just
 * finished knows nothing of the bots that came while it ran.
 */
enum { EVENTS_CONSULTED = 2 };

static const struct entrant *entrant_of_row(const struct entrants *entrants, const json_t *row)
{
    const struct entrant *entrant = entrants->items;
    while (strcmp(entrant->name, json_get_text(row, "name")) != 0)
        entrant++;
    return entrant;
}

static json_t *rank_tournament(struct db *db, const struct entrants *entrants, json_t *board,
                               int64_t now)
{
    struct event_record previous;
    events_find_last_tournament(db, entrants->record.game, &previous);
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row) {
        int64_t bot = entrant_of_row(entrants, row)->bot;
        json_object_set_new(row, "previous_rank", json_id(events_rank_of(db, previous.id, bot)));
        events_set_standing(db, entrants->record.id, bot, row);
    }
    json_object_set_new(board, "tournament", json_integer(entrants->record.number));
    json_object_set_new(board, "finished_at", json_time(now));
    json_object_set_new(board, "final", json_boolean(entrants->record.kind == EVENT_FINAL));
    return json_incref(board);
}

/* Fills the pairs that have no matches from an earlier event in which those bots met. */
static void borrow_pairs(struct db *db, const struct entrants *entrants,
                         const struct event_record *record, struct tally *tally)
{
    struct entrants earlier;
    struct tally known;
    entrants_read(&earlier, db, record);
    events_read_tally(db, record, &known);
    const struct entrant **then = memory_zeroed(entrants->count, sizeof(const struct entrant *));
    for (size_t a = 0; a < entrants->count; a++) {
        then[a] = entrants_find(&earlier, entrants->items[a].bot);
        for (size_t b = 0; b < a && then[a]; b++)
            if (then[b] && record_matches(tally_get(tally, a, b)) == 0)
                tally_set(tally, a, b,
                          tally_get(&known, (size_t)(then[a] - earlier.items),
                                    (size_t)(then[b] - earlier.items)));
    }
    free(then);
    tally_finish(&known);
    entrants_finish(&earlier);
}

static json_t *rank_provisional(const struct entrants *entrants, const struct tally *tally,
                                json_t *board, int64_t now)
{
    const struct entrant *focus = entrants_find(entrants, entrants->record.focus);
    json_t *standing = NULL;
    json_t *opponents = json_array();
    size_t index;
    json_t *row;
    json_array_foreach (json_object_get(board, "standings"), index, row) {
        const struct entrant *entrant = entrant_of_row(entrants, row);
        if (entrant == focus) {
            standing = json_incref(row);
            continue;
        }
        struct record record = tally_get(tally, (size_t)(focus - entrants->items),
                                         (size_t)(entrant - entrants->items));
        json_array_append_new(opponents,
                              board_add_record(json_pack("{s:s}", "name", entrant->name), record));
    }
    json_object_set_new(standing, "entrants", json_integer((json_int_t)entrants->count));
    json_object_set_new(standing, "finished_at", json_time(now));
    json_object_set_new(standing, "opponents", opponents);
    return standing;
}

bool publish_event(struct db *db, const struct entrants *entrants, const struct round_robin *robin,
                   enum ranking_order order, int64_t now, struct buffer *text)
{
    bool is_provisional = entrants->record.kind == EVENT_PROVISIONAL;
    struct tally tally;
    struct event_record earlier;
    round_robin_tally(robin, &tally);
    for (int skip = 0; is_provisional && skip < EVENTS_CONSULTED; skip++)
        if (events_find_recent(db, entrants->record.game, skip, &earlier))
            borrow_pairs(db, entrants, &earlier, &tally);

    json_t *board = board_create(robin, entrants->items, &tally, &entrants->setting, order);
    json_t *published = is_provisional ? rank_provisional(entrants, &tally, board, now)
                                       : rank_tournament(db, entrants, board, now);
    json_write(published, text);
    bool finished = events_finish(db, entrants->record.id, text, &tally, now);
    json_decref(published);
    json_decref(board);
    tally_finish(&tally);
    return finished;
}

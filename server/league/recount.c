#include "server/league/recount.h"

#include "engine/base/memory.h"
#include "server/documents/board.h"
#include "server/league/events/publish.h"
#include "server/league/rounds.h"
#include "server/store/db.h"
#include "server/store/entries.h"
#include "server/util/json.h"

#include <stdlib.h>

/* A bot stays benched whoever it tripped against, since its later matches were never played. */
static void settle_as_before(struct recount *recount, struct db *db)
{
    struct entrants *entrants = &recount->entrants;
    struct round_robin *robin = &recount->robin;
    entrants_begin_to_read(entrants, db, robin);
    if (entrants->record.order == ORDER_POINTS)
        round_robin_keep_points(robin);
    entrants_settle_known(entrants, db, robin);
    for (struct player *player = robin->players; player < robin->players + robin->player_count;
         player++)
        player->trips = player->entrant->is_benched ? BENCHING_TRIPS : 0;
    for (struct fixture voided; round_robin_next(robin, &voided);)
        round_robin_settle(robin, &voided, NULL);
}

static bool stays(const struct recount *recount, const json_t *listed)
{
    const char *status = json_get_text(listed, "status");
    if (strcmp(status, entry_status_name(ENTRY_WITHDRAWN)) == 0)
        return !recount->drops_withdrawn && !json_get_flag(listed, "removed");
    return strcmp(status, entry_status_name(ENTRY_ACTIVE)) == 0;
}

/* Those that are left out still have their seats in a deal, so they are kept, after the rest. */
static void choose_entrants(struct recount *recount, struct db *db)
{
    struct entrants *entrants = &recount->entrants;
    json_t *listed = events_list_entrants(db, entrants->record.id);
    size_t all = json_array_size(listed);
    struct entrant *items = memory_zeroed(all, sizeof *items);
    size_t count = 0;
    for (size_t i = 0, end = all; i < all; i++) {
        const json_t *row = json_array_get(listed, i);
        items[stays(recount, row) ? count++ : --end] =
            *entrants_find_any(entrants, json_get_integer(row, "id"));
    }
    free(entrants->items);
    entrants->items = items;
    entrants->count = count;
    entrants->removed = all - count;
    json_decref(listed);
}

bool recount_work_out(struct recount *recount, struct db *db, const struct event_record *record,
                      struct error *error)
{
    struct entrants *entrants = &recount->entrants;
    if (!entrants_read(entrants, db, record))
        return false;
    choose_entrants(recount, db);
    if (entrants->count < 2)
        return REFUSE(error, "too_few_bots", "fewer than two of its bots would be left");
    settle_as_before(recount, db);
    if (!db_end(db, true, error))
        return false;
    round_robin_tally(&recount->robin, &recount->tally);
    recount->board =
        board_create(&recount->robin, &entrants->setting, (enum ranking_order)record->order, true);
    return true;
}

void recount_publish(struct recount *recount, struct db *db, int64_t now, json_t *affected)
{
    const struct event_record *record = &recount->entrants.record;
    json_t *entrants = events_list_entrants(db, record->id);
    size_t index;
    const json_t *entrant;
    json_array_foreach (entrants, index, entrant) {
        bool is_out = !entrants_find(&recount->entrants, json_get_integer(entrant, "id"));
        if (is_out != json_get_flag(entrant, "removed"))
            affected_add(affected, db, record, json_get_integer(entrant, "account"));
    }
    json_decref(entrants);
    json_object_set_new(recount->board, "recounted_at", json_integer(now));
    standings_clear(db, record->id);
    publish_standings(db, record, &recount->robin, recount->board, &recount->tally);
    events_find_copies(db, record->id);
}

void recount_finish(struct recount *recount)
{
    json_decref(recount->board);
    tally_finish(&recount->tally);
    round_robin_finish(&recount->robin);
    entrants_finish(&recount->entrants);
}

#include "server/league/recount.h"

#include "engine/base/memory.h"
#include "server/documents/board.h"
#include "server/documents/notes.h"
#include "server/league/events/publish.h"
#include "server/store/db.h"
#include "server/store/entries.h"
#include "server/store/metadata.h"
#include "server/util/json.h"

#include <stdlib.h>

/* A bot stays benched whoever it tripped against, since its later matches were never played. */
static void settle_as_before(struct recount *recount, struct db *db)
{
    const struct entrants *entrants = &recount->entrants;
    struct round_robin *robin = &recount->robin;
    recount->sources = memory_zeroed(entrants->count, sizeof(struct source));
    for (size_t i = 0; i < entrants->count; i++) {
        struct entrant *entrant = &entrants->items[i];
        entries_read_hash(db, entrant->bot, entrant->version, &recount->sources[i]);
        entrant->source = &recount->sources[i];
    }
    round_robin_init(robin, entrants->record.game, entrants->record.games, entrants->items,
                     entrants->count, NO_FOCUS);
    entrants_settle_known(entrants, db, robin);
    for (struct player *player = robin->players; player < robin->players + robin->player_count;
         player++)
        player->trips = player->entrant->is_benched ? BENCHING_TRIPS : 0;
    for (struct fixture voided; round_robin_next(robin, &voided);)
        round_robin_settle(robin, &voided, NULL);
}

bool recount_work_out(struct recount *recount, struct db *db, const struct event_record *record,
                      struct error *error)
{
    struct event_record whole = *record;
    recount->renames = metadata_get(db, METADATA_RENAMES);
    events_include_removed(db, &whole);
    if (!entrants_read(&recount->entrants, db, &whole))
        return false;
    json_t *old = publish_read_board(db, record->game, record);
    json_t *removed = entrants_keep_those_in_play(&recount->entrants);
    bool can_count = recount->entrants.count >= 2 ||
                     REFUSE(error, "too_few_bots", "fewer than two of its bots are still in play");
    if (can_count)
        settle_as_before(recount, db);
    can_count = can_count && db_end(db, true, error);
    if (can_count) {
        enum ranking_order order =
            json_has(json_array_get(json_object_get(old, "standings"), 0), "band") ? ORDER_CONTEST
                                                                                   : ORDER_RATING;
        round_robin_tally(&recount->robin, &recount->tally);
        recount->board = board_create(&recount->robin, &recount->entrants.setting, order, true);
        json_object_set(recount->board, "finished_at", json_object_get(old, "finished_at"));
        json_object_set(recount->board, "removed", removed);
        notes_add(recount->board);
    }
    json_decref(removed);
    json_decref(old);
    return can_count;
}

bool recount_publish(struct recount *recount, struct db *db, int64_t now, struct error *error)
{
    int64_t id = recount->entrants.record.id;
    if (metadata_get(db, METADATA_RENAMES) != recount->renames)
        return REFUSE(error, "busy", "a name changed during the recount; ask for it again");
    events_find(db, id, &recount->entrants.record); /* it may have been revealed since */
    struct buffer text = {0};
    events_clear_standings(db, id);
    publish_standings(db, &recount->entrants, recount->board);
    json_object_set_new(recount->board, "recounted_at", json_time(now));
    json_write(recount->board, &text);
    events_write_board(db, id, &text, &recount->tally);
    buffer_finish(&text);
    return true;
}

void recount_finish(struct recount *recount)
{
    json_decref(recount->board);
    tally_finish(&recount->tally);
    round_robin_finish(&recount->robin);
    free(recount->sources);
    entrants_finish(&recount->entrants);
}

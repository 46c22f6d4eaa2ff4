/* The results of runs. One is found again by what decided it, and its scores never change. */
#pragma once

#include "engine/match/job.h"
#include "server/store/events/events.h"

/* Some sources, in seat order, under an event's setting and seeds. */
struct pairing {
    const struct event_record *event;
    int64_t source_ids[GAME_MAX_SEATS]; /* 0 for a stand-in, or a seat that the game lacks */
};

/* Returns the bytes that its recording takes. If the run is there already, it stays as it is. */
int64_t results_add(struct db *db, const struct pairing *pairing, uint32_t leg,
                    const struct result *result);

/* `result` has no actions and no logs, and lasts until this returns. False stops the walk. */
typedef bool result_visitor(void *context, uint32_t leg, int64_t id, struct result *result);

/* Visits each leg of the pairing that the event may count, in order. */
void results_each(struct db *db, const struct pairing *pairing, uint32_t first_leg,
                  result_visitor *visit, void *context);

/* The id of that leg's result, or 0. The caller finishes `result` either way. */
int64_t results_find(struct db *db, const struct pairing *pairing, uint32_t leg,
                     struct result *result);

/* Adds the actions and logs. False if retention has dropped them. */
bool results_read_recording(struct db *db, int64_t id, const struct game *game,
                            struct result *result);

/* Removes all that these sources, a list of ids, have said: logs, drawings and error messages. */
void results_remove_logs(struct db *db, const json_t *sources);

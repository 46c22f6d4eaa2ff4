/* How much of a tournament there is time for, from what its bots have been measured to cost. */
#pragma once

#include "server/store/events/events.h"

/*
 * Inside the write that added them: makes samples of those tournaments that would not all end
 * within `seconds` of CPU.
 */
void fitting_sample(struct db *db, struct event_record tournaments[], size_t count, double seconds);

/* What a tournament of the game's active bots would take: the reply of `costs`. */
json_t *fitting_describe(struct db *db, const struct config *config, const struct game *game,
                         size_t cores);

/* A sentence or two from that. The caller frees it. */
char *fitting_explain(const json_t *costs);

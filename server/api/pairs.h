/* Boards with their pairs, which a slow read makes for the cache. */
#pragma once

#include "server/api/api.h"

/*
 * `board` is the hash of that event's plain board. The pairs cannot change unless that does, so it
 * is their key, and nothing has to be forgotten at a rename or a recount.
 */
void pairs_ask(struct api *api, const struct game *game, int64_t event, const struct digest *board,
               struct cache_request *request);

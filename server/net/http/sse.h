/* A live game's scenes, as server-sent events. The game ends when the connection does. */
#pragma once

#include "server/net/http/exchange.h"

/*
 * NULL if there is no such game, or it has its audience already. Unless it `begins`, the response
 * has no events, and the game is left as it was.
 */
struct MHD_Response *sse_open(struct exchange *exchange, const char *id, bool begins,
                              struct error *error);

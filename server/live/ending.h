/* The last event of a live game, as JSON. docs/protocol.md lists its members. */
#pragma once

#include "engine/replay/replay.h"

/* For a game that was played to its end, or to the bot's forfeit. */
void ending_write(const struct replay *replay, struct buffer *out);

/* For one that was stopped, with each seat's points so far. */
void ending_write_error(const struct game *game, const int64_t points[], const char *why,
                        struct buffer *out);

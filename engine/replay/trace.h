/* A match as JSON Lines: each step's state and actions, and then the final state. */
#pragma once

#include "engine/base/deflated.h"
#include "engine/replay/playback.h"

/* Plays the rest of a match's run of that number. It leaves `trace` empty if it is past 1 GiB. */
void trace_run(struct playback *playback, uint32_t number, struct deflated *trace);

/* Writes one seat's action: a list of its orders, or its value. */
void trace_action(const struct game *game, const struct action *action, struct view *view);

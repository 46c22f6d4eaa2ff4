/* A match as JSON Lines: each step's state and actions, and then the final state. */
#pragma once

#include "engine/replay/replay.h"

#include <stdio.h>

/* Errors in writing are left in `out` for the caller to find. */
bool trace_write(const struct replay *replay, FILE *out, struct error *error);

/* Writes one list of orders for each seat. */
void trace_actions(const struct game *game, const struct action actions[], struct view *view);

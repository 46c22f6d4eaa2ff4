/* Which keys a running server can take up, and which need a restart. */
#pragma once

#include "server/config/config.h"

/*
 * Takes from `fresh` the keys that can change, and lists in `left` the others that differ. The
 * caller still finishes both.
 */
void reload_config(struct config *running, struct config *fresh, struct buffer *left);

/* Whether they play that game of the registry differently. */
bool reload_changes_game(const struct config *running, const struct config *fresh, size_t index);

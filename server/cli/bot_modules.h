/* Tells which of a folder's .lua files are bots, and which only the modules of others. */
#pragma once

#include "server/cli/bots.h"

#include <jansson.h>

bool bot_defines_actions(const struct bot *bot);

/*
 * An object in which the file of each module is true. It also sets each `requires_rival`: the bots
 * that lie in the folder whose path is their first `shared` bytes may be rivals, by several
 * authors.
 */
json_t *bot_modules_find(struct bot files[], size_t count, size_t shared);

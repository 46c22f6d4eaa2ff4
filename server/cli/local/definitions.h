/* Names a bot's functions from its source, since a tail call leaves Lua no name to give. */
#pragma once

#include "engine/match/source.h"

#include <jansson.h>

/* Fills in each nameless row of a described profile, if its line gives the function a name. */
void definitions_name_profile(json_t *profile, const struct source *source);

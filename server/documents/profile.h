/* A bot's fuel by function. */
#pragma once

#include "engine/match/report.h"

#include <jansson.h>

/*
 * Each function as {function, file, line, fuel}, the costliest first. A tail call leaves Lua no
 * name to give, so the source is asked too. `file` is what to call the main one.
 */
json_t *profile_describe(const struct report *report, const struct source *source,
                         const char *file);

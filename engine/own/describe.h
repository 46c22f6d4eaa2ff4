/* Runs a host's file, checks the table that it returns, and writes what script.c reads back. */
#pragma once

#include "engine/match/job.h"

enum {
    DESCRIBE_MAX_LINE = 400,
    DESCRIBE_MAX_GAMES = 100000,
    DESCRIBE_MAX_STEP_MS = 60000,
    DESCRIBE_ORDER_COUNT = 3,
};

/* Does a JOB_DESCRIBE. The caller finishes `result`. */
void describe_script(const struct job *job, struct result *result);

/* Lua does not know where a member was set, so the first line that seems to set it will do. */
int describe_find_line(const struct script *script, const char *name);

/*
 * Runs a Lua program under the hook and under the counter, and compares the two. The program has
 * `note(...)`, which records its values, a traceback, the caller's locals and the count so far.
 */
#pragma once

#include "engine/base/buffer.h"

#include <stdint.h>

struct comparison {
    const char *difference; /* NULL if they agree, as far as counter.h promises */
    bool has_compiled;
    bool is_exact; /* it ended, and nothing happened that lets the counts differ */
    int64_t by_hook, by_counter;
};

/* A program is stopped after about `most` instructions. */
struct comparison both_ways_compare(const struct buffer *source, int64_t most);

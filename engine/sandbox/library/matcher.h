/*
 * Lua's patterns, matched at a price for each step. Lua's own matcher cannot tell how far it has
 * backtracked. This one gives the same results, and raises the same errors.
 */
#pragma once

#include <lua.h>
#include <stdint.h>

enum { MATCHER_MOST_CAPTURES = 32 };

struct matcher {
    lua_State *lua;
    const char *text, *text_end;
    const char *pattern, *pattern_end; /* Lua puts a NUL at each end */

    int64_t unpaid;
    int depth;
    int capture_count;
    struct capture {
        enum { CAPTURE_OPEN, CAPTURE_CLOSED, CAPTURE_POSITION } kind;
        const char *start, *end;
    } captures[MATCHER_MOST_CAPTURES];
};

/* For the strings at these two indices, which must stay there. Numbers become strings. */
void matcher_init(struct matcher *matcher, lua_State *lua, int text, int pattern);

/* The end of a match that starts just here, or NULL. A ^ is an ordinary character. */
const char *matcher_try(struct matcher *matcher, const char *at);

/* Charges for what is left of the tries so far. */
void matcher_pay(struct matcher *matcher);

/* A view that builds a Lua value, and leaves it on top of the stack. All its writes are raw. */
#pragma once

#include "engine/game/view.h"

#include <lua.h>

struct lua_view {
    struct view view;
    lua_State *lua; /* the thread to build on; it may change between values */
    int64_t work;   /* in fuel, for those who charge for it */
    /* For the watchdog: whether the game is at work, between its calls to a view that is free. */
    bool is_free;
    volatile bool is_in_game;
    size_t depth;
    struct vm_string *names[8]; /* by their keys' hash: some that this value has used */
    struct lua_container {
        lua_Integer next_index; /* 0 for a record */
        const char *key;        /* its own, in the record around it */
    } open[VIEW_MAX_DEPTH];
};

void lua_view_init(struct lua_view *builder);

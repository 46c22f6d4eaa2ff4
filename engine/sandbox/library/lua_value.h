/* Copies plain data out of a sandbox's Lua state, and into one. All of it is raw. */
#pragma once

#include "engine/game/value.h"

#include <lua.h>

/* The slots that either call needs, so that neither has to grow the stack. */
enum { LUA_VALUE_STACK = 3 * VALUE_MAX_DEPTH + 8 };

/*
 * Replaces what is in `out` with the value at `index`, settled or not. Returns NULL, or static text
 * that says what is wrong with it, such as "holds a function". It allocates nothing in Lua.
 */
const char *lua_value_pack(lua_State *lua, int index, size_t most, bool settles,
                           struct buffer *out);

/* Pushes a sound value. If it is a table, it has room for so many more keys. */
void lua_value_push_with_room(lua_State *lua, struct wire *in, int room);

static inline void lua_value_push(lua_State *lua, struct wire *in)
{
    lua_value_push_with_room(lua, in, 0);
}

static inline void lua_value_push_buffer(lua_State *lua, const struct buffer *value)
{
    struct wire in = wire_open(value->data, value->size);
    lua_value_push(lua, &in);
}

/*
 * Corrects the faults of Lua 5.4.4 and 5.4.7 that plain source can reach, which docs/sandbox.md
 * lists. Two need a call. The rest are intercepted.
 */
#pragma once

#include <lua.h>
#include <stddef.h>

/* To follow each setting of a bot's metatable, with the table on top of the stack. */
void repairs_keep_metatable(lua_State *lua);

/*
 * To name a variable in an error, Lua 5.4.4 recurses along a.b.c and so on, with no limit. Gives
 * the line of a chain that is longer than REPAIRS_LONGEST_CHAIN, or 0. The text must compile.
 */
enum { REPAIRS_LONGEST_CHAIN = 5000 };
int repairs_find_long_chain(const char *text, size_t size);

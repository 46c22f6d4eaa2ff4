/*
 * Any function that wants a number takes a string too, and reads all of it. Lua does that in one
 * place, which the linker lets us wrap, so no function and no game's helper needs a guard for it.
 */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* False if this build of Lua reads numbers from strings without our hearing of it. */
bool numerals_are_metered(lua_State *lua);

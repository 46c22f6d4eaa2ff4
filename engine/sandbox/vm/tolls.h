/*
 * Charges for work that one instruction or one call can set off in any amount, such as comparing
 * two strings. Lua does each kind in one place, so no function and no game's helper needs a guard.
 */
#pragma once

#include <lua.h>
#include <stdbool.h>

/* lua_next on the table at index 1 and the key at index 2, with a charge for empty slots. */
bool tolls_next(lua_State *lua);

/* What a game's native helpers use. They must not call malloc, or let an address show. */
#pragma once

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

/* Takes fuel for work about to be done. If the bot cannot pay, this never returns. */
void helper_charge(lua_State *lua, int64_t fuel);

/* The match as it stands. */
const void *helper_game_state(lua_State *lua);

/*
 * Sets a global to a C function, as a closure. A bare one is an address in the program, and as a
 * table key it would make the order of `pairs` differ between processes.
 */
void helper_register(lua_State *lua, const char *name, lua_CFunction function);

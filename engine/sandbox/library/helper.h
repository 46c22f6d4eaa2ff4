/* What a game's native helpers use. They must not call malloc directly, or let an address show. */
#pragma once

#include "engine/game/game.h"

#include <lauxlib.h>
#include <lua.h>
#include <stdint.h>

/* Takes fuel for work about to be done. If the bot cannot pay, this never returns. */
void helper_charge(lua_State *lua, int64_t fuel);

/*
 * Calls `work`, which may use malloc: the watchdog does not stop the bot meanwhile. It must end
 * soon whatever the bot has asked, and leave the Lua state alone. It returns its price, which is
 * charged.
 */
void helper_run(lua_State *lua, int64_t (*work)(void *context), void *context);

/* Reads an argument as an action, and charges for each entry. Returns as `encode` does. */
const char *helper_read_action(lua_State *lua, int argument, struct action *action);

/* The match as it stands. */
const void *helper_game_state(lua_State *lua);

/*
 * Sets a global to a C function, as a closure. A bare one is an address in the program, and as a
 * table key it would make the order of `pairs` differ between processes.
 */
void helper_register(lua_State *lua, const char *name, lua_CFunction function);

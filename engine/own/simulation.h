/* simulate() for a host's game: its file runs again inside the bot's sandbox, on the bot's fuel. */
#pragma once

#include <lua.h>

/* Only for a game that has `imagine`. */
void simulation_of_script_install(lua_State *lua);

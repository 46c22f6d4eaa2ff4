/* simulate(): a copy of the game that a bot can step with actions of its choice, and read. */
#pragma once

#include <lua.h>

void simulation_install(lua_State *lua);

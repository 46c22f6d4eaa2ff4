/* simulate(): a copy of the game that a bot can step with actions of its choice, and read. */
#pragma once

#include <lua.h>

/* Only for a game that has a forward model. */
void simulation_install(lua_State *lua);

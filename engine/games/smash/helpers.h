/* The function that Draw To Smash gives a bot: tryStroke. */
#pragma once

struct lua_State;

void smash_add_helpers(struct lua_State *lua);

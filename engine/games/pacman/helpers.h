/* The globals that a Pac-Man bot gets: tileAt, neighbours and walkingDistance. */
#pragma once

struct lua_State;

void pacman_add_helpers(struct lua_State *lua);

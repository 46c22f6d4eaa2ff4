/* The globals that a Spacewar bot gets: shipShapes, getShipCoords and LineIntersection. */
#pragma once

struct lua_State;

void spacewar_add_helpers(struct lua_State *lua);

/* What a bot of a host's game is given, and how its action is read. */
#pragma once

#include "engine/sandbox/internal.h"

extern const struct bridge bridge_to_bots;

/* Pushes a new copy of gameInfo. False, with nothing pushed, unless it is the bot's turn. */
bool bridge_push_info(lua_State *lua);

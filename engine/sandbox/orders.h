/* Reads what a bot returned. Every read is raw, so none of the bot's code runs here. */
#pragma once

#include "engine/sandbox/internal.h"

/* Pushes the game's words, which must then stay on the stack. */
void orders_intern_words(struct sandbox *sandbox);

/* From a list, or one entry on its own. Anything else gives no orders. Long lists cost fuel. */
void orders_read(lua_State *lua, int index, struct orders *orders);

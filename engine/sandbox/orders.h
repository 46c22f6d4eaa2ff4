/* Reads what a bot returned. Every read is raw, so none of the bot's code runs here. */
#pragma once

#include "engine/sandbox/internal.h"

/* Pushes the game's words, which must then stay on the stack. */
void orders_intern_words(struct sandbox *sandbox);

/*
 * Reads a list, or one entry on its own. In a game that takes several numbers, a list may hold
 * lists, so {{1, 2}, {3, 4}} is {1, 2, 3, 4}. A list of over `free_entries` costs fuel.
 */
void orders_read(lua_State *lua, int index, size_t free_entries, struct orders *orders);

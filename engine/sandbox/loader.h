/* Compiles a bot, runs its main file, finds its two functions and calls its setup. */
#pragma once

#include "engine/sandbox/internal.h"
#include "engine/source/source.h"

/* Fills SLOT_GET_ACTIONS and SLOT_BOT_VARS, or gives the forfeit and writes its message. */
enum forfeit loader_load(struct sandbox *sandbox, const struct buffer *source);

/* Pushes the compiled file, or stops the bot. */
void loader_compile(struct sandbox *sandbox, lua_State *lua, const char *whole, size_t size,
                    const char *chunk_name);

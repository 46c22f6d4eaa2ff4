/*
 * Lua salts its string hashes with the time and some addresses, which changes the order of `pairs`
 * from one process to the next. It offers no way to choose the salt, so we overwrite it while the
 * state is being made, before any string exists.
 */
#pragma once

#include "engine/base/error.h"

#include <lua.h>

/* Finds where this build of Lua keeps the salt. */
bool hash_seed_locate(size_t *offset, struct error *error);

/* lua_newstate, with the salt pinned. */
lua_State *hash_seed_new_state(size_t offset, lua_Alloc allocate, void *context);

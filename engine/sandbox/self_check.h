/* Checks at start-up that this build of Lua can be made to repeat itself. */
#pragma once

#include "engine/base/error.h"

#include <stddef.h>

/*
 * That pinning the salt at `hash_seed_offset` gives a known table order, that ^ is ours, that vm/
 * fits this Lua, and that instructions are counted.
 */
bool self_check_lua(size_t hash_seed_offset, struct error *error);

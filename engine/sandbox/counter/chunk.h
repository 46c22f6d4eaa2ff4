/* Copies what lua_dump wrote, with charges in each function, and its lines and names to match. */
#pragma once

#include "engine/base/buffer.h"

/* False if a function's charges cannot be put in. */
bool chunk_add_charges(const struct buffer *dump, struct buffer *out);

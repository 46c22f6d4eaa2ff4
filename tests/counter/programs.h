/* Writes Lua programs that use every kind of instruction and jump, for both_ways.h. */
#pragma once

#include "engine/base/buffer.h"

#include <stdint.h>

/*
 * Any bytes will do: each makes one choice. If the first is odd, the program may also raise errors,
 * yield, use metamethods or never end.
 */
void program_write(const uint8_t *choices, size_t count, struct buffer *out);

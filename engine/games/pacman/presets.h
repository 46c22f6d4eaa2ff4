/* The built-in mazes. */
#pragma once

#include <stddef.h>

extern const char *const maze_names[];
const char *presets_maze(size_t index);

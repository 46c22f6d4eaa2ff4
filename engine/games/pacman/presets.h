/* The built-in mazes. */
#pragma once

#include <stddef.h>

/* "generated", then the names of the built-in mazes, then NULL. */
extern const char *const maze_names[];

/* The static text of the maze called maze_names[index], for an index from 1. */
const char *presets_maze(size_t index);

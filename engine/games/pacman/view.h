/* What is shown of a Pac-Man run. */
#pragma once

#include "engine/games/pacman/maze.h"
#include "engine/view.h"

enum { PACMAN_FIELD_COUNT = 13 };

extern const char *const pacman_fields[PACMAN_FIELD_COUNT];
extern const char *const direction_names[DIRECTION_COUNT];

void pacman_observe(const void *state, int seat, size_t field, struct view *view);

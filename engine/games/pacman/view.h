/* What is shown of a Pac-Man run. */
#pragma once

#include "engine/game/view.h"
#include "engine/games/pacman/rules.h"

enum { PACMAN_FIELD_COUNT = 13 };

extern const char *const pacman_fields[PACMAN_FIELD_COUNT];
extern const char *const direction_names[DIRECTION_COUNT];

void pacman_observe(const void *state, int seat, size_t field, struct view *view);
void pacman_observe_maze(const struct pacman *game, struct view *view);

/* A figure's centre, in tiles from the centre of the first. */
struct place {
    double x, y;
};

struct place pacman_place_of(const struct pacman *game, const struct figure *figure);

/* The three levels, and the making of a maze for one. */
#pragma once

#include "engine/games/echo/enemies.h"

enum { LEVEL_COUNT = 3 };

struct level {
    int side;
    int traps;
    int enemies;
    int ping_radius;
    int ping_cost;
    int recharge; /* energy a second */
};

extern const struct level echo_levels[LEVEL_COUNT];

/*
 * Fills in the grid, and the level's number of enemies. There is a route from the start to the exit
 * that meets no trap, no cell on which a patrol walks, and no cell near another enemy's start.
 */
void echo_generate(const struct level *level, struct stream *stream, struct grid *grid,
                   struct enemy enemies[]);

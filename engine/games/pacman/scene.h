/* What the viewer needs to draw Pac-Man. Places are in tiles, from the centre of the first. */
#pragma once

#include "engine/game/view.h"

/* {width, height, maze: [row, ...], pixel, steps}. After `steps`, time is up. */
void pacman_stage(const void *state, int seat, struct view *view);

/*
 * {score, lives, dots, fright, meal, pacman: [x, y, heading], ghosts}. `meal` is the index of the
 * tile eaten in the last step, or -1. A ghost is [x, y, heading, mode, target x, target y].
 * Headings and modes count as their enums do.
 */
void pacman_scene(const void *state, int seat, struct view *view);

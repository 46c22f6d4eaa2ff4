/* What the viewer needs to draw Spacewar. */
#pragma once

#include "engine/game/view.h"

/* {width, height, frames, sun: [x, y, radius], stock, hulls: [[[x, y], ...], ...]} */
void spacewar_stage(const void *state, int seat, struct view *view);

/*
 * {scores, ships, missiles}. A ship is [x, y, rot, shape, status, stock, burning], its shape and
 * status counting as their enums do. A missile is [id, x, y], and its id is even if it is red's.
 */
void spacewar_scene(const void *state, int seat, struct view *view);

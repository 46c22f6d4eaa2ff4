/* What a bot and a person see of Stickman Fight. Here x is 0 at the left wall. */
#pragma once

#include "engine/game/game.h"

enum { STICKMAN_FIELD_COUNT = 7 };

extern const char *const stickman_fields[STICKMAN_FIELD_COUNT];

/* By enum weapon, then "random", then NULL. */
extern const char *const stickman_weapon_names[];

void stickman_observe(const void *state, int seat, size_t field, struct view *view);

/* {weapon} */
void stickman_stage(const void *state, int seat, struct view *view);

/*
 * {step, fighters, impacts}. A fighter is {health, coins, joints}, where `joints` has the x and y
 * of each in turn. An impact is {kind, seat, x, y, speed, damage}, made by that seat in this step.
 */
void stickman_scene(const void *state, int seat, struct view *view);

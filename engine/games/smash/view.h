/* What bots and people see of Draw To Smash. These are the game's callbacks of the same names. */
#pragma once

#include "engine/game/game.h"

enum { SMASH_FIELD_COUNT = 12 };

extern const char *const smash_fields[SMASH_FIELD_COUNT];

void smash_observe(const void *state, int seat, size_t field, struct view *view);
void smash_stage(const void *state, int seat, struct view *view);
void smash_scene(const void *state, int seat, struct view *view);

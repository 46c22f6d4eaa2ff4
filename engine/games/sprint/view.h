/* What a bot and a person see of Cyber Sprint. */
#pragma once

#include "engine/game/game.h"

enum { SPRINT_FIELD_COUNT = 12 };

extern const char *const sprint_fields[SPRINT_FIELD_COUNT];

void sprint_observe(const void *state, int seat, size_t field, struct view *view);

/* {behind, ahead}: the units that the screen shows on each side of the runner. */
void sprint_stage(const void *state, int seat, struct view *view);

/* The fields of gameInfo. Its lists also have what is on the screen behind the runner. */
void sprint_scene(const void *state, int seat, struct view *view);

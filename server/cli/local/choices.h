/* What one seat did in each step of a run, for people to read. */
#pragma once

#include "engine/match/run.h"

#include <jansson.h>

/* A choice is a list of the action's orders, or of its value; a forfeit in words; or null. */
json_t *choices_at(const struct run *run, const struct game *game, int seat, uint32_t step);

/* {step, recorded, now} for the first step in which they differ, or null. */
json_t *choices_find_difference(const struct run *then, const struct run *now,
                                const struct game *game, int seat);

/* Prints the "recorded" and the "now" of such an object. */
void choices_show(const json_t *choices);

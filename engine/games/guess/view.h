/* What a bot and a person see of Devinette. */
#pragma once

#include "engine/game/game.h"

enum { GUESS_FIELD_COUNT = 7 };

extern const char *const guess_fields[GUESS_FIELD_COUNT];

void guess_observe(const void *state, int seat, size_t field, struct view *view);

/* {lowest, highest, attempts, rounds} */
void guess_stage(const void *state, int seat, struct view *view);

/*
 * {round, score, guesses, hint, secret}, of the round that the latest attempt belonged to. A wasted
 * attempt is a 0 in `guesses`. The player's `secret` is null until the round is over.
 */
void guess_scene(const void *state, int seat, struct view *view);

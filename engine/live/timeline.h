/*
 * A person's action in each step of a live game. An input holds until the next one, and for one
 * step at least; the game's taps count in its first step alone. An input that arrives late rewrites
 * the steps since it was made.
 */
#pragma once

#include "engine/live/exchange.h"

/* Set `game`, and zero the rest. */
struct timeline {
    const struct game *game;
    uint32_t length;       /* in steps */
    struct buffer actions; /* action_size bytes for each */
    struct action newest;  /* a game that takes values never goes back, and needs no other */

    /* The latest input. No later one applies before it. */
    uint32_t input_step;
    struct orders in_that_step; /* with what is kept of other inputs in the same step */
    struct orders afterwards;
    bool has_input;
};

void timeline_finish(struct timeline *timeline);

/*
 * Applies an input at its own step, but at most `reach` steps back. Returns the first step whose
 * action has changed, or the timeline's length if none has.
 */
uint32_t timeline_apply(struct timeline *timeline, const struct input *input, uint32_t reach);

/* Adds one step. */
void timeline_extend(struct timeline *timeline);

/* The latest input stops holding, and the steps so far can no longer be rewritten. */
void timeline_release(struct timeline *timeline);

void timeline_read(const struct timeline *timeline, uint32_t step, struct action *action);

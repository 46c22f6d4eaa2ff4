/* The kinds of level. Each lays one out at random, with a stroke that is likely to solve it. */
#pragma once

#include "engine/games/smash/stroke.h"

enum { PUZZLE_COUNT = 9 };

struct puzzle {
    int first_level; /* at which it is met */
    /* Fills in a zeroed level, but for its ink, and an empty stroke. */
    void (*lay_out)(struct level *level, struct stroke *solution, struct stream *stream);
};

/* In the order of their first levels. */
extern const struct puzzle puzzles[PUZZLE_COUNT];

/* A box as thick as a ledge, from left to right or from bottom to top. */
void puzzle_add_bar(struct level *level, enum solid_kind kind, cpVect from, cpVect to);

/* A closed loop, which rolls. */
void puzzle_draw_ring(struct stroke *stroke, cpVect centre, double radius);

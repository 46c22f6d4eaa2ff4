/* The shapes a ship can have, and what a hit does to each. */
#pragma once

#include "engine/games/spacewar/geometry.h"

/* Named for what remains. SHAPE_FATAL is only ever the outcome of a hit. */
enum shape { SHAPE_FULL, SHAPE_LEFT_WING, SHAPE_RIGHT_WING, SHAPE_NOSE, SHAPE_FATAL };

enum {
    SHAPE_COUNT = SHAPE_FATAL,
    HULL_MAX_CORNERS = 5,
    HULL_RADIUS = 18, /* no corner is further than this from the ship's position */
    HULL_NOSE = 8,    /* nor further ahead, */
    HULL_TAIL = 16,   /* behind, */
    HULL_SPAN = 8,    /* or to one side */
    HALF_TURN = 72,   /* in notches */
};

/* Every turn rate is a whole number of notches, so a rotation is kept as one. */
#define NOTCH_DEGREES 2.5

struct hull {
    const char *name;
    int turn_notches;
    double thrust;
    int corner_count;
    struct vector corners[HULL_MAX_CORNERS];

    /* What a hit leaves: before the middle of edge k, exactly on it, and past it. */
    enum shape outcomes[HULL_MAX_CORNERS][3];
};

extern const struct hull hulls[SHAPE_COUNT];

/* A closed polygon on the field. The first corner is repeated after the last. */
struct outline {
    int edge_count;
    struct vector corners[HULL_MAX_CORNERS + 1];
};

/* The unit vector that a ship with this rotation points along. */
struct vector hull_heading(int notches);

struct outline hull_outline(enum shape shape, struct vector heading, struct vector position);

enum shape hull_after_hit(enum shape shape, int edge, double along);

static inline struct segment outline_edge(const struct outline *outline, int edge)
{
    return (struct segment){outline->corners[edge], outline->corners[edge + 1]};
}

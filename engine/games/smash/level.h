/* One level of Draw To Smash as it stands before an attempt: the egg, and what is in the way. */
#pragma once

#include <chipmunk/chipmunk.h>
#include <stdbool.h>

#define BOARD_WIDTH 9.0
#define BOARD_HEIGHT 16.0
#define EGG_RADIUS 0.55

enum { LEVEL_MAX_SOLIDS = 16 };

enum solid_kind {
    SOLID_PLATFORM,
    SOLID_LEDGE,
    SOLID_SLOPE,
    SOLID_ROOF,
    SOLID_WALL,
    SOLID_PEG,
    SOLID_BOULDER,
    SOLID_SEESAW, /* turns about its centre */
    SOLID_KINDS,
};

/* A disc if it has a radius, and otherwise a box. */
struct solid {
    enum solid_kind kind;
    cpVect centre;
    double radius;
    double width, height;
    cpVect axis; /* the direction of its width, as a unit vector */
};

struct level {
    cpVect egg;
    double keep_out; /* nothing may be drawn this near the egg's centre */
    double ink;
    int solid_count;
    struct solid solids[LEVEL_MAX_SOLIDS];
};

static inline bool solid_moves(const struct solid *solid)
{
    return solid->kind == SOLID_BOULDER || solid->kind == SOLID_SEESAW;
}

/* In radians, anticlockwise. */
double solid_angle(const struct solid *solid);

/* How far a point is from the nearest solid. It is 0 inside one. */
double level_distance(const struct level *level, cpVect point);

/* Swaps left and right. */
void level_mirror(struct level *level);

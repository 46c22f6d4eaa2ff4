/* The field that ships and missiles fly in: its edges, which wrap, and its sun. */
#pragma once

#include "engine/games/spacewar/geometry.h"

enum {
    FIELD_WIDTH = 800,
    FIELD_HEIGHT = 600,
    SUN_X = 400,
    SUN_Y = 300,
    SUN_RADIUS = 5,
    GRAVITY = 5000,
    GRAVITY_FLOOR = 5, /* the squared distance below which the pull grows no more */
};

static inline struct vector limit_speed(struct vector velocity, double limit)
{
    double square = vector_square(velocity);
    return square > limit * limit ? vector_scale(velocity, limit / sqrt(square)) : velocity;
}

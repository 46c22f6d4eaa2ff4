/* The runner's size and moves, by which the course is laid out. Lengths are in units. */
#pragma once

#define RUNNER_WIDTH 0.4
#define STANDING_HEIGHT 1.7
#define SLIDING_HEIGHT 0.7

/* A second, and a second squared. */
#define JUMP_SPEED 11.0
#define DIVE_SPEED 14.0
#define GRAVITY 30.0

#define JUMP_SECONDS (2 * JUMP_SPEED / GRAVITY)

enum {
    SPRINT_STEPS_A_SECOND = 60,
    SLIDE_STEPS = 36,    /* from the last time that it was asked for */
    KEPT_JUMP_STEPS = 8, /* how long before landing a jump may be asked for */
};

/* It rises from 5 towards 17 units a second. */
static inline double runner_speed_at(double distance)
{
    return 5 + 12 * distance / (distance + 1200);
}

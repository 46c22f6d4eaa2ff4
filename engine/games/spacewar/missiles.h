/*
 * The missiles in flight, oldest first. Moving them is most of a frame's work, so each quantity has
 * an array of its own, and two missiles share every instruction.
 */
#pragma once

#include "engine/games/spacewar/field.h"

#include <stdint.h>

enum { MAX_MISSILES = 40, ZONE_COUNT = 3 };

struct missile {
    struct vector position, velocity;
    int16_t fired_frame;
    uint8_t owner;
};

/* Entries past the count hold stale numbers, which may be worked on but are never read out. */
struct missiles {
    int count;
    double x[MAX_MISSILES], y[MAX_MISSILES], xv[MAX_MISSILES], yv[MAX_MISSILES];
    int16_t fired_frames[MAX_MISSILES];
    uint8_t owners[MAX_MISSILES];
};

/* Bit i stands for missile i. */
typedef uint64_t missile_set;

/* A box that a missile's move may touch: how far it extends from its centre, each way. */
struct zone {
    struct vector centre, reach;
};

static inline struct missile missiles_get(const struct missiles *missiles, int i)
{
    return (struct missile){{missiles->x[i], missiles->y[i]},
                            {missiles->xv[i], missiles->yv[i]},
                            missiles->fired_frames[i],
                            missiles->owners[i]};
}

void missiles_add(struct missiles *missiles, struct missile missile);

/* Applies gravity and the speed limit, and finds those whose next move may enter each zone. */
void missiles_pull(struct missiles *missiles, const struct zone zones[ZONE_COUNT],
                   missile_set entering[ZONE_COUNT]);

/* Removes the spent and those whose time is up, and moves the rest. */
void missiles_move(struct missiles *missiles, missile_set spent, int frame);

/*
 * Looks for the best values of many numbers from noisy results, by simultaneous perturbation
 * (SPSA). Each step nudges every number up or down at random, plays that against the opposite
 * nudge, and moves a little towards whichever did better. docs/workbench.md has more.
 */
#pragma once

#include "engine/base/stream.h"

/* So many steps may be played at once. A step's values come from those that are this far back. */
enum { SPSA_LAG = 8 };

/* Every number goes from 0 to 1. */
struct spsa_axis {
    double grain; /* the least change that makes any difference */
    double position;
    double best; /* a mean of the later positions, which has less noise than the last */
    double zoom; /* from 1 down: it scales the nudges and the moves */
    struct spsa_step {
        double sign;     /* of side 0's nudge, or 0 if the number sat this step out */
        double homeward; /* 1 if side 0 was the nearer to `best`, and -1 if side 1 was */
        double tried[2];
    } steps[SPSA_LAG];
};

struct spsa {
    struct spsa_axis *axes;
    size_t count;
    int64_t steps, done;
    double squares; /* the sum of the squared gains */
    struct stream stream;
};

/* The caller keeps `axes`, and has set each grain and position. */
void spsa_init(struct spsa *spsa, struct spsa_axis *axes, size_t count, int64_t steps,
               const char *seed);

/* What a step tries on one side, 0 or 1. It must be one of the SPSA_LAG after those done. */
static inline double spsa_tried(const struct spsa_axis *axis, int64_t step, int side)
{
    return axis->steps[step % SPSA_LAG].tried[side];
}

/* Ends the next step, in which side 0 did better by `gain`. That may be in any unit. */
void spsa_add(struct spsa *spsa, double gain);

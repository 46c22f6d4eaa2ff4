/* What a bot costs to play, as measured. Costs decide the order of play, and never a result. */
#pragma once

#include "engine/match/job.h"

struct cost {
    double seconds; /* of CPU, for its seat in one run; 0 if nothing is known */
    uint32_t runs;  /* measured; with none, `seconds` is a guess */
};

/* Keeps a mean in which recent runs count most, since limits and machines change. */
void cost_note(struct cost *cost, double seconds);

/* One seat's part of a run's time. It goes by fuel, or a heavy bot's opponents would look heavy. */
double cost_of_seat(const struct result *result, int seats, int seat);

/* A bot of which nothing is known is taken to be neither light nor heavy. */
static inline double cost_expected(struct cost cost)
{
    return cost.seconds > 0 ? cost.seconds : 0.1;
}

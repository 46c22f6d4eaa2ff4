/*
 * Each player's problems in a round robin. Runs are counted in the order in which they were handed
 * out, and a benched player's only up to its last trip, so the counts are the same with any number
 * of workers. A deal's table that is played again after a benching is counted only the first time.
 */
#pragma once

#include "server/cli/local/problems.h"

struct problem_count {
    const struct round_robin *robin;
    bool *is_counted;        /* for each of a deal's tables */
    struct problems *totals; /* for each player */
    uint32_t *trips;         /* the same */
    struct buffer waiting;   /* the runs from the first that has no result yet */
    size_t first_waiting;
};

void problem_count_init(struct problem_count *count, const struct round_robin *robin);
void problem_count_finish(struct problem_count *count);

/* Call as each run is handed out. Returns the number to give with its result. */
size_t problem_count_expect(struct problem_count *count, const struct fixture *fixture);

/* The occasion's `order` is that number, and its `seat` is ignored. */
void problem_count_add(struct problem_count *count, const struct fixture *fixture,
                       struct occasion occasion, const struct result *result);

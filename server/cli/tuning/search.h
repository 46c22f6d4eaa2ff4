/* Searches a bot's marked constants by duels between copies of it. */
#pragma once

#include "engine/ranking/spsa.h"
#include "engine/source/constants.h"
#include "server/cli/tuning/duels.h"

struct search {
    /* From the caller. The bot is the duels' OLD. */
    struct duels *duels;
    const struct constants *constants;
    int64_t seeds;
    void (*moved)(struct search *search); /* `values` may have changed */

    double *values; /* the best so far, for each constant */
    int64_t seeds_done;

    struct judge judge;
    struct spsa spsa;
    double gain; /* in the step that is being counted */
    int64_t steps_begun;
    struct bot copies[SPSA_LAG][SIDES];
};

/* The caller finishes `search` either way, but not while the runner has any of its jobs. */
bool search_run(struct search *search, struct error *error);
void search_finish(struct search *search);

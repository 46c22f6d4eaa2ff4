/* How much a tournament plays. */
#pragma once

#include "engine/game/game.h"

struct plan {
    const struct game *game; /* with as many seats as a table has */
    uint32_t games;          /* two bots meet in twice so many matches */
    uint32_t sample;         /* the matches for each bot, if it plays fewer than that; or 0 */
    uint64_t shuffle;        /* the seed of its deal */
};

/* Otherwise every pair meets alike, and there is nothing to deal. */
static inline bool plan_is_dealt(const struct plan *plan)
{
    return plan->game->seats > 2 || (plan->game->seats == 2 && plan->sample > 0);
}

/* The runs that each of `count` bots takes part in. In a deal that is an average. */
double plan_runs_per_bot(const struct plan *plan, size_t count);

/* All its runs, or with a focus those of one bot. A deal may differ, with copies or turns. */
uint64_t plan_runs(const struct plan *plan, size_t count, bool has_focus);

/* A pair's seeds, each of which two seats play both ways. In a deal each table is a leg. */
uint32_t plan_legs(const struct plan *plan, size_t count);

/* Makes it a sample, unless `most` is 0 or no less than each bot plays already. */
void plan_limit(struct plan *plan, size_t count, int64_t most);

#include "engine/ranking/plan.h"

#include <math.h>

/* A field that cannot fill a table sits at it whole. */
static uint64_t bots_at_a_table(const struct plan *plan, size_t count)
{
    return count < (size_t)plan->game->seats ? count : (size_t)plan->game->seats;
}

static uint64_t divide_up(uint64_t dividend, uint64_t divisor)
{
    return (dividend + divisor - 1) / divisor;
}

double plan_runs_per_bot(const struct plan *plan, size_t count)
{
    double whole = 2.0 * plan->games;
    if (plan->game->seats > 1)
        whole *= count < 2 ? 0 : (double)(count - 1) / (double)(bots_at_a_table(plan, count) - 1);
    return plan->sample ? fmin(plan->sample, whole) : whole;
}

uint64_t plan_runs(const struct plan *plan, size_t count, bool has_focus)
{
    if (plan->game->seats == 1)
        return count * (uint64_t)plan_runs_per_bot(plan, count);
    if (count < 2)
        return 0;
    uint64_t size = bots_at_a_table(plan, count);
    uint64_t meetings = 2 * (uint64_t)plan->games * (count - 1);
    if (plan->sample && plan->sample * (size - 1) < meetings)
        meetings = plan->sample * (size - 1);
    return has_focus ? divide_up(meetings, size - 1)
                     : divide_up(count * meetings, size * (size - 1));
}

uint32_t plan_legs(const struct plan *plan, size_t count)
{
    if (plan_is_dealt(plan))
        return (uint32_t)plan_runs(plan, count, false);
    return plan->game->seats == 2 ? plan->games : (uint32_t)plan_runs_per_bot(plan, count);
}

void plan_limit(struct plan *plan, size_t count, int64_t most)
{
    if (most > 0 && (double)most < plan_runs_per_bot(plan, count))
        plan->sample = (uint32_t)most;
}

#include "engine/ranking/cost.h"

enum { RUNS_REMEMBERED = 20 };

void cost_note(struct cost *cost, double seconds)
{
    cost->runs += cost->runs < RUNS_REMEMBERED;
    cost->seconds += (seconds - cost->seconds) / cost->runs;
}

double cost_of_seat(const struct result *result, int seats, int seat)
{
    double all = 0;
    double own = 0;
    for (int each = 0; each < seats; each++) {
        const struct report *report = &result->reports[each];
        double fuel = 1 + (double)report->fuel_spent + (double)report->load_fuel;
        all += fuel;
        own += each == seat ? fuel : 0;
    }
    return result->seconds * own / all;
}

#include "engine/ranking/leaderboard.h"

#include "engine/base/memory.h"
#include "engine/ranking/luck.h"
#include "engine/ranking/points.h"

#include <stdlib.h>

struct standing *leaderboard_rank(const struct round_robin *robin, enum ranking_order order,
                                  bool with_ranges)
{
    struct evidence evidence;
    evidence_init(&evidence, robin);
    double *weights = evidence_weights(&evidence);
    struct standing *players = standings_measure(&evidence.tally, weights, evidence.meetings);
    struct points *points = points_measure(robin, order);
    struct standing *standings = memory_zeroed(robin->entrant_count, sizeof *standings);
    for (size_t i = 0; i < robin->entrant_count; i++) {
        standings[i] = players[robin->player_of[i]];
        standings[i].bot = i;
        standings[i].points = points[robin->player_of[i]];
        standings[i].name = robin->entrants[i].name;
        standings[i].seniority = robin->entrants[i].seniority;
        standings[i].independent = evidence_independent(&evidence, robin->player_of[i]);
    }
    standings_sort(standings, robin->entrant_count, order);
    if (with_ranges)
        luck_set_ranges(standings, robin, &evidence, order);
    free(points);
    free(players);
    free(weights);
    evidence_finish(&evidence);
    return standings;
}

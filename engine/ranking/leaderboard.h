/* From a round robin to a standing for each entrant. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "engine/ranking/standings.h"

/*
 * Best first. Each source is ranked once, and its copies get its figures. The ranges of ranks take
 * most of the time, and are 0 without `with_ranges`. The caller frees the list.
 */
struct standing *leaderboard_rank(const struct round_robin *robin, enum ranking_order order,
                                  bool with_ranges);

/* How far luck could have moved each bot's rank. docs/ranking.md has the method. */
#pragma once

#include "engine/ranking/evidence.h"
#include "engine/ranking/standings.h"

/*
 * Sets `rank_low` and `rank_high`, given a standing for each entrant, best first. The same results
 * give the same ranges.
 */
void luck_set_ranges(struct standing standings[], const struct round_robin *robin,
                     const struct evidence *evidence, enum ranking_order order);

/* A bot's mean score in a match. docs/ranking.md has the method. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "engine/ranking/standings.h"

/* Whether the round robin has the scores that this needs. */
static inline bool points_are_kept(const struct round_robin *robin)
{
    return robin->solos || robin->points;
}

/* In the order by points, a match between one owner's bots is left out. */
struct points points_of(const struct round_robin *robin, uint32_t player, enum ranking_order order);

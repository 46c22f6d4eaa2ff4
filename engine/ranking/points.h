/* A bot's mean score in a match. docs/ranking.md has the method. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "engine/ranking/standings.h"

/* Whether the round robin has the scores that this needs. */
static inline bool points_are_kept(const struct round_robin *robin)
{
    return robin->solos || robin->points;
}

/*
 * One for each player, and all zero if they are not kept. In the order by points, a match between
 * one owner's bots is left out. The caller frees the list.
 */
struct points *points_measure(const struct round_robin *robin, enum ranking_order order);

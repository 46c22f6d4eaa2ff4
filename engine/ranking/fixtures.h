/*
 * What the three files of a round robin share. fixtures.c numbers its fixtures, round_robin.c hands
 * them out and settles them, and records.c reads the results.
 */
#pragma once

#include "engine/ranking/round_robin.h"

/* The last three are from the first seat's side. A lone run that was played is OUTCOME_DRAWN. */
enum outcome {
    OUTCOME_OPEN,
    OUTCOME_HANDED_OUT,
    OUTCOME_UNPLAYED,
    OUTCOME_LOST,
    OUTCOME_DRAWN,
    OUTCOME_WON,
};

static inline bool is_duel(const struct round_robin *robin)
{
    return robin->game->seats == 2;
}

static inline bool is_benched(const struct round_robin *robin, uint32_t player)
{
    return player_is_benched(&robin->players[player]);
}

uint64_t fixtures_in_a_leg(const struct round_robin *robin);

/* How many of the entrants' runs this fixture stands for. */
uint64_t fixtures_weight(const struct round_robin *robin, const struct fixture *fixture);

/* False if no wanted fixture has this index. */
bool fixtures_at(const struct round_robin *robin, uint64_t index, struct fixture *fixture);

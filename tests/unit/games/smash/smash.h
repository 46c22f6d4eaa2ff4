/* For Draw To Smash's suites: playing a stroke as a player would. */
#pragma once

#include "engine/games/smash/rules.h"
#include "tests/unit/unit.h"

static inline void add_point(struct orders *orders, cpVect point)
{
    orders_add_number(orders, point.x, ORDERS_MAX_NUMBERS);
    orders_add_number(orders, point.y, ORDERS_MAX_NUMBERS);
}

static inline struct action action_of(const struct stroke *stroke)
{
    struct orders orders = {0};
    struct action action = {0};
    for (int i = 0; i < stroke->count; i++)
        add_point(&orders, stroke->points[i]);
    stroke_encode(&orders, &action);
    return action;
}

/* Plays until the egg is smashed or the attempt has failed. Returns the steps of the fall. */
static inline int attempt_with(struct smash *game, const struct stroke *stroke)
{
    struct action action = action_of(stroke);
    int steps = 0;
    assert_int_equal(game->phase, WAITING);
    for (smash_step(game, &action); game->phase == FALLING; steps++)
        smash_step(game, &action);
    return steps;
}

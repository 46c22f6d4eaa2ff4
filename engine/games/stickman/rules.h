/* Stickman Fight: the state of a fight, and one step. docs/stickman.md has the rules in words. */
#pragma once

#include "engine/games/stickman/collisions.h"

enum { ORANGE, BLUE };
enum { FIGHT_STEPS = 60 * STICKMAN_STEPS_A_SECOND, FULL_HEALTH = 100 };

/* A fight goes on for this long after a knockout, with no more damage, while the loser falls. */
enum { FALL_STEPS = 90 };

/* A weapon that has done damage does no more until it has been off the body for this long. */
enum { RECOVERY_STEPS = 8 };

/* From the least notable to the most. */
enum impact_kind { NO_IMPACT, BUMP, CLASH, HIT, HEAD_HIT };

struct impact {
    enum impact_kind kind;
    struct vector at;
    double speed;
    int damage;
};

struct fighter {
    int health;
    int coins;
    int recovery_ticks;   /* until its weapon can do damage again */
    struct impact impact; /* the most notable that it made in the last step */
};

struct stickman {
    struct ragdoll dolls[FIGHTER_COUNT];
    struct fighter fighters[FIGHTER_COUNT];
    int step;
    int last_step;
};

void stickman_init(struct stickman *game, enum weapon weapon, struct stream *stream);

/* A fighter whose target is NULL lets go. */
void stickman_step(struct stickman *game, const struct vector *const targets[FIGHTER_COUNT]);

static inline bool stickman_is_over(const struct stickman *game)
{
    return game->step == game->last_step;
}

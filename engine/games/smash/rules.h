/* Draw To Smash: the state of a run, and one step. docs/smash.md has the rules in words. */
#pragma once

#include "engine/games/smash/attempt.h"

enum { ATTEMPTS_A_LEVEL = 3 };

enum phase {
    WAITING, /* for a stroke */
    FALLING,
    BURSTING, /* the egg is smashed, and things move on for a moment */
    FINISHED,
};

struct smash {
    uint64_t key; /* from which all the levels come */
    int level_count;
    int last_level;

    int number; /* of the level */
    struct level level;
    struct stroke solution;
    int failures; /* at this level */

    enum phase phase;
    int phase_steps;
    int stage;              /* counts the strokes that have appeared and gone */
    struct attempt attempt; /* has a space from its stroke until the level is reset */
    const char *ending;     /* of the latest attempt, in a word; or NULL before the first */
    double ink_used;        /* by that attempt */
    int smashed;
    int score;
};

/* The state owns memory, and must not be moved. */
void smash_init(struct smash *game, uint64_t key, int first_level, int level_count);
void smash_finish(struct smash *game);

/* The action counts only while the game is waiting. */
void smash_step(struct smash *game, const struct action *action);

/* What an action draws on the present level: see stroke_fit. */
const char *smash_draw(const struct smash *game, const struct action *action, struct stroke *drawn);

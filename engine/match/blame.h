/*
 * A game that does not list its moves may break on an action that it never expected. A bot must not
 * void a match that way, so if the game gets through without a seat's actions, the seat forfeits.
 */
#pragma once

#include "engine/match/job.h"
#include "engine/match/play.h"

/* All zero blames nobody. */
struct blame {
    uint32_t moments[GAME_MAX_SEATS]; /* at which each seat forfeits */
    char faults[GAME_MAX_SEATS][REPORT_MESSAGE_SIZE];
};

/* For a run that ended with a flaw. True if it blames one more seat, and is worth playing again. */
bool blame_find(struct blame *blame, const struct job *job, const struct result *result,
                uint32_t suspect_steps);

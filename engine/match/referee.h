/* Plays jobs: loads the bots, asks each for its action, and steps the game until it ends. */
#pragma once

#include "engine/match/job.h"

/* Whose code is running. It lives where it can still be read if the process dies. */
struct crash_marker {
    volatile uint32_t seat;
    volatile uint32_t moment; /* MOMENT_NEVER while no bot's code runs */
    volatile uint32_t pulse;  /* changes with every call to a bot */
};

struct referee {
    struct sandbox *sandboxes[GAME_MAX_SEATS];
    struct crash_marker *crash_marker;

    /* For a job with a seat that no bot plays: is shown the bots' actions, and adds the rest. */
    bool (*ask_outside)(struct referee *referee, struct action actions[]);
};

/* The caller finishes `referee`, whether or not this succeeds. */
bool referee_init(struct referee *referee, struct crash_marker *crash_marker, struct error *error);
void referee_finish(struct referee *referee);

/* The caller finishes `result`. */
void referee_play(struct referee *referee, const struct job *job, struct result *result);

/* Plays jobs: loads the bots, asks each for its action, and steps the game until it ends. */
#pragma once

#include "engine/match/blame.h"

/* Says which bot is running. It is in shared memory, so a parent can read it after a crash. */
struct crash_marker {
    volatile uint32_t seat;
    volatile uint32_t moment;         /* MOMENT_NEVER while no bot's code runs */
    volatile uint32_t pulse;          /* changes with every call to a bot */
    volatile uint32_t forbidden_call; /* the worker's own: see confine.h */
};

struct referee {
    struct sandbox *sandboxes[GAME_MAX_SEATS];
    struct crash_marker *crash_marker;

    /* The run under way. */
    const struct job *job;
    struct result *result;
    struct limits limits;
    struct play play;
    struct blame blame;
};

/* The caller finishes `referee`, whether or not this succeeds. */
bool referee_init(struct referee *referee, struct crash_marker *crash_marker, struct error *error);
void referee_finish(struct referee *referee);

/* Plays a whole JOB_PLAY. The caller finishes `result`. */
void referee_play(struct referee *referee, const struct job *job, struct result *result);

/* The parts of referee_play, for a caller that steps `referee->play` itself. */

/* Sets up the game and loads the bots, which may forfeit. */
void referee_begin_run(struct referee *referee, const struct job *job, struct result *result);

/* Asks each bot whose turn it is. The other seats' actions are cleared. */
void referee_ask_bots(struct referee *referee, struct action actions[]);

/* Plays one step, and tells each bot whose action was of no use. */
void referee_step(struct referee *referee, const struct action actions[]);

/* Completes the result. */
void referee_end_run(struct referee *referee);

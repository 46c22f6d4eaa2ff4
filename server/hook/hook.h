/*
 * Runs the configuration's `on_tournament` with each new leaderboard, one at a time. Nothing waits
 * for it: one that fails or runs too long is only logged.
 */
#pragma once

#include "server/config/config.h"

#include <uv.h>

/* The caller sets the first two members, and zeroes the rest. */
struct hook {
    uv_loop_t *loop;
    const struct config *config;

    json_t *waiting;       /* boards, or NULL */
    uv_process_t *process; /* NULL unless it is running */
    uv_timer_t *timer;
    int output[2]; /* one pipe for all runs, since what a command has started may outlive it */
    uv_poll_t *listener; /* NULL until that is made */
    struct buffer said;  /* the end of what this run has printed */
    int64_t tournament;
    bool is_stopped;
};

void hook_add(struct hook *hook, json_t *board);

/* Ends the command if it is running, and drops the boards that wait. */
void hook_stop(struct hook *hook);

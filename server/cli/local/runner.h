/* Plays jobs in a pool and waits for them, for commands that need no server. */
#pragma once

#include "engine/ranking/bracket.h"
#include "engine/ranking/round_robin.h"
#include "server/cli/command.h"
#include "server/config/config.h"
#include "server/pool/remote/coordinator/remote.h"

/* A job, and room for what the caller needs to know it again. */
struct ticket {
    struct task task;
    struct seed seed;
    struct fixture fixture;
    struct bout bout;
    size_t number; /* counts from 0 in the order handed out, unless the supply sets it */
    struct runner *runner;
};

struct supply {
    /* Fills in `ticket->task.job`. False if there is nothing to play until more results come. */
    bool (*next)(void *context, struct ticket *ticket);
    void (*take)(void *context, const struct ticket *ticket, struct result *result);
    void *context;
};

struct runner {
    struct doer doer;
    uv_loop_t loop;
    struct feed feed;
    struct pool *pool;
    struct nats_config nats;      /* for runner_spread */
    struct local_options workers; /* likewise */
    struct supply supply;
    size_t issued, in_flight;
    struct error *error;
    bool has_failed;

    const char *game;        /* as the command line has it, for saying how to repeat a failure */
    struct buffer *game_log; /* if it is set, what the game prints is appended */
    bool takes_flaws;        /* a run in which the game fails is then a result like any other */
};

/* With a `game`, which may be NULL, every source in its jobs must be that of a `struct bot`. */
void runner_init(struct runner *runner, struct local_options options, const char *game);
void runner_finish(struct runner *runner);

/*
 * In place of runner_init, for a command with --jobs and the flags for NATS. It plays only here at
 * first, even with --jobs 0, so that bots are always tried on this machine.
 */
bool runner_open(struct runner *runner, const struct arguments *arguments, struct error *error);

/* Between runs: from now on it plays as those flags say, which may be on other machines too. */
bool runner_spread(struct runner *runner, struct error *error);

/* Returns when the supply has nothing more and every result is in. */
bool runner_run(struct runner *runner, struct supply supply, struct error *error);

/* For a supply that cannot go on: runner_run then fails with this message. */
void runner_fail(struct runner *runner, const char *message);

/* The caller finishes each of `results`, which start zeroed, whether or not this succeeds. */
bool runner_play(struct runner *runner, const struct job jobs[], struct result results[],
                 size_t count, struct error *error);

/* The command that plays this job of the runner's again. */
json_t *runner_describe_repeat(const struct runner *runner, const struct job *job);

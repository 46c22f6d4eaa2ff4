/* What the viewer draws: a game's stage, and a scene for each step. See docs/replays.md. */
#pragma once

#include "engine/match/play.h"
#include "engine/replay/replay.h"

/* For one run. */
enum { FILM_MAX_STEPS = 100000, FILM_MAX_SIZE = 64 << 20 };

/* Each appends one JSON value: what `seat`, or GAME_SPECTATOR, sees now. */
void film_write_stage(const struct play *play, int seat, struct buffer *out);
void film_write_scene(const struct play *play, int seat, struct buffer *out);

/* A run's parts as JSON text. The last two are lists without their brackets. */
struct film_run {
    double step_seconds;
    struct buffer stage, scenes, stage_changes;
};

void film_run_finish(struct film_run *run);

/* Appends {step_seconds, stage, scenes, stage_changes}. */
void film_run_write(const struct film_run *run, struct buffer *out);

/* Has `doer` do a JOB_FILM or a JOB_TRACE. The caller finishes `film` either way. */
bool film_shoot(const struct replay *replay, int run, enum job_kind kind, struct doer *doer,
                struct deflated *film, struct error *error);

/* Appends the list of a replay's runs, as a spectator sees them. */
bool film_write_runs(const struct replay *replay, struct doer *doer, struct buffer *out,
                     struct error *error);

/* Sets the error for a run that is past either limit, and is false. */
bool film_too_large(struct error *error);

/* Does a JOB_CHECK, a JOB_FILM or a JOB_TRACE. The caller finishes `result`. */
void film_do_job(const struct job *job, struct result *result);

/* Does them in this process, which only a worker may do with a host's game. */
extern struct doer film_doer_here;

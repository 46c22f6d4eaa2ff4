/* The short run that a submitted source must pass, and the whole one after it if it is strict. */
#pragma once

#include "engine/match/job.h"

#include <jansson.h>

struct job trial_job(const struct setting *setting, const struct source *source, bool is_strict);

/* Turns a job that has been passed into the next. False if the trial is over. */
bool trial_go_on(struct job *job, const struct result *result);

/*
 * A forfeit fails it. An error costs only its decision, so it is added to `warnings`. But a strict
 * trial is failed by an error too, and by an action that the game ignores.
 */
bool trial_judge(const struct job *job, const struct result *result, const char *name,
                 json_t *warnings, struct error *error);

/* A first guess at the bot's cost in a whole run. */
double trial_guess_cost(const struct job *job, const struct result *result);

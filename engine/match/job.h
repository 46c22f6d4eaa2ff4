/*
 * One run for a worker to play, check or film, and what comes of it. A job is a pure function of
 * what is in it, so it can be retried, cached or sent to another machine.
 */
#pragma once

#include "engine/base/deflated.h"
#include "engine/match/run.h"
#include "engine/match/setting.h"
#include "engine/source/source.h"

enum {
    SEED_MAX_SIZE = 128 * 1024,
    JOB_TO_THE_END = GAME_MAX_STEPS,
};

/* A point in a bot's life: its decision in step k is MOMENT_FIRST_STEP + k. */
enum { MOMENT_NEVER, MOMENT_LOADING, MOMENT_FIRST_STEP };

enum job_kind {
    JOB_PLAY,     /* play the run */
    JOB_CHECK,    /* play `script` again, and say whether it ends as recorded */
    JOB_FILM,     /* the same, and film it */
    JOB_TRACE,    /* the same, and trace it */
    JOB_DESCRIBE, /* run the file of a host's game, and describe its table: see own/script.h */
    JOB_LIVE,     /* play it step by step, with a person in the seat that has no bot: see live/ */
};

/* It owns nothing that it points to. */
struct job {
    const struct setting *setting;
    const char *seed;
    const struct source *sources[GAME_MAX_SEATS]; /* NULL for a seat that no bot plays */
    uint32_t step_limit;
    bool inspects; /* see sandbox/inspector.h. A JOB_FILM then tries each seat's scenes too */

    /*
     * With `inspects`: the reports are of the last step alone. Until then the bots decide, but all
     * seats repeat `script`, so that the last step is the recorded one whatever they choose.
     */
    bool dissects;

    /* A recorded run. In a JOB_PLAY, the seats with no bot repeat it, and the run ends with it. */
    const struct run *script;
    uint32_t run; /* in a JOB_TRACE: which of its match's runs that is */

    /* The moment at which this seat's bot crashes workers. It forfeits there instead. */
    uint32_t crashes_at[GAME_MAX_SEATS];
    enum job_kind kind;
    bool assists; /* in a JOB_LIVE: see `assist` in game.h */
};

/* A job together with what it points to. */
struct job_storage {
    struct job job;
    struct setting setting;
    char *seed;
    struct run script;
    struct source sources[GAME_MAX_SEATS];
};

void job_encode(const struct job *job, struct buffer *out);

/* The caller finishes `storage`, whether or not this succeeds. */
bool job_decode(struct job_storage *storage, struct wire *in, struct error *error);
void job_storage_finish(struct job_storage *storage);

static inline const struct game *job_game(const struct job *job)
{
    return job->setting->rules.game;
}

/* With one bot in every seat. */
struct job job_against_itself(const struct setting *setting, const char *seed,
                              const struct source *source, uint32_t step_limit);

struct result {
    struct run run;
    struct report reports[GAME_MAX_SEATS];
    double seconds; /* of CPU that the job took. The database does not keep it */

    /* Why the game failed, or `script` does not verify. If there is one, the run means nothing. */
    struct buffer flaw;
    bool has_game_failed;
    bool has_spoilt_worker; /* the watchdog stopped the game itself */

    struct buffer log;    /* what a host's game printed; or for a JOB_DESCRIBE, the description */
    struct deflated film; /* one run's film or trace; empty if that would be too large */
};

/* Gets a job done before it returns. The caller finishes `result`, which starts zeroed. */
struct doer {
    bool (*run)(struct doer *doer, const struct job *job, struct result *result,
                struct error *error);
};

void result_finish(struct result *result);

/* The run and the reports. The database stores this encoding. */
void result_encode(const struct result *result, const struct game *game, struct buffer *out);
void result_decode(struct result *result, const struct game *game, struct wire *in);

/* A job's `seconds`, in whole microseconds. */
void result_encode_seconds(double seconds, struct buffer *out);
double result_decode_seconds(struct wire *in);

/* What a worker sends back: the parts of a result that this kind of job gives. */
void job_encode_reply(const struct job *job, const struct result *result, struct buffer *out);
void job_decode_reply(const struct job *job, struct result *result, struct wire *in);

/* Copies the game's fault and its log. */
void result_take_health(struct result *result, struct game_health health);

/* True if playing the job again, elsewhere or later, might end otherwise. */
bool result_depends_on_machine(const struct result *result);

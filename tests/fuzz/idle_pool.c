#include "tests/fuzz/idle_pool.h"

#include "engine/match/play.h"
#include "server/pool/local/local.h"

#include <stdlib.h>
#include <string.h>

struct idle_pool {
    struct link link;
    struct pool pool;
    struct feed *feed;
    bool is_for_trials;
};

static struct list pools;

static void answer(struct task *task)
{
    const struct job *job = &task->job;
    struct result result = {0};
    struct play play;
    if (job->kind == JOB_FILM) {
        result.film = deflated_of("{}", strlen("{}"));
        task->done(task, TASK_PLAYED, &result);
        result_finish(&result);
        return;
    }
    play_init(&play, &job->setting->rules, job->seed);
    play_record(&play, &result.run);
    play_finish(&play);
    for (int seat = 0; seat < job_game(job)->seats; seat++) {
        if (strstr(buffer_text(&job->sources[seat]->text), IDLE_POOL_FORFEIT))
            result.run.finishes[seat].forfeit = FORFEIT_LOAD;
        buffer_append_text(&result.reports[seat].first_error, REPORT_FILE_MARK ":1: not run");
    }
    task->done(task, TASK_PLAYED, &result);
    result_finish(&result);
}

bool idle_pools_answer(bool with_tournaments)
{
    bool has_answered = false;
    LIST_EACH (struct idle_pool, idle, &pools) {
        if (!idle->is_for_trials && !with_tournaments)
            continue;
        for (struct task *task; (task = idle->feed->next(idle->feed)); has_answered = true)
            answer(task);
    }
    return has_answered;
}

static void wake(struct pool *pool)
{
}

static void describe(struct pool *pool, json_t *status)
{
}

static uint64_t count_restarts(const struct pool *pool)
{
    return 0;
}

static size_t count_cores(const struct pool *pool)
{
    return 1;
}

static void close_pool(struct pool *pool)
{
    struct idle_pool *idle = CONTAINER_OF(pool, struct idle_pool, pool);
    list_remove(&pools, &idle->link);
    free(idle);
}

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(local_pool_create) __wrap_local_pool_create;
__typeof__(worker_start) __wrap_worker_start;

struct pool *__wrap_local_pool_create(uv_loop_t *loop, struct local_options options,
                                      struct feed *feed)
{
    struct idle_pool *idle = memory_zeroed(1, sizeof *idle);
    *idle = (struct idle_pool){.pool = {wake, close_pool, describe, count_restarts, count_cores},
                               feed,
                               options.one_at_a_time};
    list_append(&pools, &idle->link);
    return &idle->pool;
}

struct worker *__wrap_worker_start(uv_loop_t *loop, struct worker_options options,
                                   const struct worker_events *events, void *owner,
                                   struct error *error)
{
    error_set(error, NULL, "there are no workers while fuzzing");
    return NULL;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

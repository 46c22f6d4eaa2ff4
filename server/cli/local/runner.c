#include "server/cli/local/runner.h"

#include "engine/match/log.h"
#include "engine/replay/film.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/documents/repeat.h"

#include <stdlib.h>

void runner_fail(struct runner *runner, const char *message)
{
    error_set(runner->error, "internal", "%s", message);
    runner->has_failed = true;
    uv_stop(&runner->loop);
}

json_t *runner_describe_repeat(const struct runner *runner, const struct job *job)
{
    const char *words[GAME_MAX_SEATS] = {0};
    for (int seat = 0; seat < job_game(job)->seats; seat++) {
        if (!job->sources[seat])
            return NULL;
        words[seat] = job->sources[seat]->text.size == 0
                          ? REPEAT_STAND_IN
                          : CONTAINER_OF(job->sources[seat], struct bot, source)->operand;
    }
    return repeat_match(job->setting, runner->game, words, job->seed);
}

static void fail_for_game(struct runner *runner, const struct job *job, const struct result *result)
{
    json_t *repeat = runner->game ? runner_describe_repeat(runner, job) : NULL;
    runner_fail(runner, "");
    error_set(runner->error, GAME_FAULT, "the game failed, with the seed %.100s: %s%s%s", job->seed,
              result->flaw.data, repeat ? "\nRepeat it with: " : "",
              repeat ? json_string_value(repeat) : "");
    json_decref(repeat);
}

static void on_done(struct task *task, enum task_end end, struct result *result)
{
    struct ticket *ticket = CONTAINER_OF(task, struct ticket, task);
    struct runner *runner = ticket->runner;
    runner->in_flight--;
    if (result && runner->game_log)
        log_render(&result->log, "", runner->game_log);
    if (end == TASK_PLAYED || (result && runner->takes_flaws))
        runner->supply.take(runner->supply.context, ticket, result);
    else if (result && !runner->has_failed)
        fail_for_game(runner, &task->job, result);
    else if (end == TASK_FAILED && !result)
        runner_fail(
            runner,
            "a match lost three workers with no bot to blame: koth or the machine is at fault");
    free(ticket);
}

static struct task *next_task(struct feed *feed)
{
    struct runner *runner = CONTAINER_OF(feed, struct runner, feed);
    struct ticket *ticket = memory_zeroed(1, sizeof *ticket);
    *ticket = (struct ticket){.task.done = on_done, .number = runner->issued, .runner = runner};
    if (!runner->has_failed && runner->supply.next(runner->supply.context, ticket)) {
        runner->issued++;
        runner->in_flight++;
        return &ticket->task;
    }
    free(ticket);
    if (runner->in_flight == 0)
        uv_stop(&runner->loop);
    return NULL;
}

static void on_trouble(struct feed *feed, const char *message)
{
    runner_fail(CONTAINER_OF(feed, struct runner, feed), message);
}

/* A game that is built in needs no worker to play a record again. */
static bool do_job(struct doer *doer, const struct job *job, struct result *result,
                   struct error *error)
{
    if (!job_game(job)->script)
        return film_doer_here.run(&film_doer_here, job, result, error);
    return runner_play(CONTAINER_OF(doer, struct runner, doer), job, result, 1, error);
}

void runner_init(struct runner *runner, struct local_options options, const char *game)
{
    *runner = (struct runner){.doer = {do_job}, .feed = {next_task, on_trouble}, .game = game};
    uv_loop_init(&runner->loop);
    runner->pool = local_pool_create(&runner->loop, options, &runner->feed);
}

bool runner_open(struct runner *runner, const struct arguments *arguments, struct error *error)
{
    struct nats_config nats = {.audit_one_in = DEFAULT_AUDIT_ONE_IN};
    struct local_options workers;
    if (!flags_nats(arguments, &nats, error) ||
        !flags_workers(arguments, nats.url ? 0 : 1, &workers, error)) {
        nats_config_finish(&nats);
        return false;
    }
    struct local_options loaders = workers;
    loaders.size += loaders.size == 0;
    runner_init(runner, loaders, arguments->operands[0]);
    runner->nats = nats;
    runner->workers = workers;
    return true;
}

bool runner_spread(struct runner *runner, struct error *error)
{
    if (!runner->nats.url)
        return true;
    struct pool *pool =
        remote_pool_create(&runner->loop, &runner->nats, runner->workers, &runner->feed, error);
    if (pool) {
        pool_close(runner->pool);
        runner->pool = pool;
    }
    return pool != NULL;
}

void runner_finish(struct runner *runner)
{
    if (!runner->pool)
        return;
    pool_close(runner->pool);
    uv_run(&runner->loop, UV_RUN_DEFAULT);
    uv_loop_close(&runner->loop);
    nats_config_finish(&runner->nats);
    runner->pool = NULL;
}

bool runner_run(struct runner *runner, struct supply supply, struct error *error)
{
    runner->supply = supply;
    runner->issued = 0;
    runner->error = error;
    pool_wake(runner->pool);
    uv_run(&runner->loop, UV_RUN_DEFAULT);
    return !runner->has_failed;
}

struct batch {
    const struct job *jobs;
    struct result *results;
    size_t count;
};

static bool next_of_batch(void *context, struct ticket *ticket)
{
    const struct batch *batch = context;
    if (ticket->number < batch->count)
        ticket->task.job = batch->jobs[ticket->number];
    return ticket->number < batch->count;
}

static void take_for_batch(void *context, const struct ticket *ticket, struct result *result)
{
    const struct batch *batch = context;
    batch->results[ticket->number] = *result;
    *result = (struct result){0};
}

bool runner_play(struct runner *runner, const struct job jobs[], struct result results[],
                 size_t count, struct error *error)
{
    struct batch batch = {jobs, results, count};
    return runner_run(runner, (struct supply){next_of_batch, take_for_batch, &batch}, error);
}

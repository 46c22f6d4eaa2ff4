#include "server/cli/local/runner.h"

#include <stdlib.h>

void runner_fail(struct runner *runner, const char *message)
{
    error_set(runner->error, "internal", "%s", message);
    runner->has_failed = true;
    uv_stop(&runner->loop);
}

static void on_done(struct task *task, enum task_end end, struct result *result)
{
    struct ticket *ticket = CONTAINER_OF(task, struct ticket, task);
    struct runner *runner = ticket->runner;
    runner->in_flight--;
    if (end == TASK_PLAYED)
        runner->supply.take(runner->supply.context, ticket, result);
    else if (end == TASK_FAILED)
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

void runner_init(struct runner *runner, struct local_options options)
{
    *runner = (struct runner){.feed = {next_task, on_trouble}};
    uv_loop_init(&runner->loop);
    runner->pool = local_pool_create(&runner->loop, options, &runner->feed);
}

bool runner_spread(struct runner *runner, const struct nats_config *nats,
                   struct local_options options, struct error *error)
{
    struct pool *pool = remote_pool_create(&runner->loop, nats, options, &runner->feed, error);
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

#include "server/pool/remote/coordinator/fallback.h"

#include <stdlib.h>

struct repeat {
    struct task task;
    struct task *original;
    struct fallback *fallback;
    bool is_audit;
    struct card worker;
    struct run claimed; /* without its actions, which the hash covers */
};

static bool agrees(const struct run *claimed, const struct run *run)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        if (claimed->finishes[seat].forfeit != run->finishes[seat].forfeit)
            return false;
    return digest_equal(&claimed->hash, &run->hash);
}

static void on_played(struct task *task, enum task_end end, struct result *result)
{
    struct repeat *repeat = CONTAINER_OF(task, struct repeat, task);
    struct fallback *fallback = repeat->fallback;
    fallback->backlog--;
    if (end == TASK_PLAYED && repeat->is_audit && !result_depends_on_machine(result)) {
        fallback->audits++;
        if (!agrees(&repeat->claimed, &result->run))
            fallback->disagreed(fallback, &repeat->worker, &task->job);
    }
    repeat->original->done(repeat->original, end, result);
    free(repeat);
    if (end != TASK_ABANDONED)
        fallback->settled(fallback);
}

void fallback_play(struct fallback *fallback, struct task *task, const struct card *worker,
                   const struct result *result)
{
    struct repeat *repeat = memory_zeroed(1, sizeof *repeat);
    *repeat = (struct repeat){{task->job, on_played, task->expected_seconds}, task, fallback};
    /* An honest machine may be slow enough for the watchdog. */
    repeat->is_audit = worker && !result_depends_on_machine(result);
    if (repeat->is_audit) {
        repeat->worker = *worker;
        repeat->claimed = result->run;
        repeat->claimed.actions = (struct buffer){0};
    }
    fallback->backlog++;
    list_append(&fallback->waiting, &repeat->task.link);
    pool_wake(fallback->pool);
}

static struct task *next_task(struct feed *feed)
{
    struct fallback *fallback = CONTAINER_OF(feed, struct fallback, feed);
    if (fallback->waiting.count == 0 && fallback->takes_a_share)
        return fallback->upstream->next(fallback->upstream);
    return LIST_POP(&fallback->waiting, struct task);
}

static struct task *next_short(struct feed *feed)
{
    struct feed *upstream = CONTAINER_OF(feed, struct fallback, feed)->upstream;
    return upstream->next_short(upstream);
}

static void on_trouble(struct feed *feed, const char *message)
{
    struct fallback *fallback = CONTAINER_OF(feed, struct fallback, feed);
    fallback->upstream->trouble(fallback->upstream, message);
}

void fallback_start(struct fallback *fallback, uv_loop_t *loop, struct local_options options,
                    struct feed *upstream)
{
    fallback->feed = (struct feed){next_task, on_trouble};
    fallback->upstream = upstream;
    fallback->takes_a_share = options.size > 0;
    if (fallback->takes_a_share && upstream->next_short)
        fallback->feed.next_short = next_short;
    if (options.size == 0)
        options.size = local_core_count();
    fallback->pool = local_pool_create(loop, options, &fallback->feed);
}

void fallback_finish(struct fallback *fallback)
{
    pool_close(fallback->pool);
    tasks_abandon(&fallback->waiting);
}

#include "server/pool/remote/coordinator/home.h"

#include <stdlib.h>

struct repeat {
    struct task task;
    struct task *original;
    struct home *home;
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
    struct home *home = repeat->home;
    home->backlog--;
    if (end == TASK_PLAYED && repeat->is_audit && !result_depends_on_machine(result)) {
        home->audits++;
        if (!agrees(&repeat->claimed, &result->run))
            home->disagreed(home, &repeat->worker, &task->job);
    }
    repeat->original->seconds = task->seconds;
    repeat->original->done(repeat->original, end, result);
    free(repeat);
    if (end != TASK_ABANDONED)
        home->settled(home);
}

void home_play(struct home *home, struct task *task, const struct card *worker,
               const struct result *result)
{
    struct repeat *repeat = memory_zeroed(1, sizeof *repeat);
    *repeat = (struct repeat){{.job = task->job, .done = on_played}, task, home};
    /* An honest machine may be slow enough for the watchdog. */
    repeat->is_audit = worker && !result_depends_on_machine(result);
    if (repeat->is_audit) {
        repeat->worker = *worker;
        repeat->claimed = result->run;
        repeat->claimed.actions = (struct buffer){0};
    }
    home->backlog++;
    list_append(&home->waiting, &repeat->task.link);
    pool_wake(home->pool);
}

static struct task *next_task(struct feed *feed)
{
    struct home *home = CONTAINER_OF(feed, struct home, feed);
    if (home->waiting.count == 0 && home->takes_a_share)
        return home->upstream->next(home->upstream);
    return LIST_POP(&home->waiting, struct task);
}

static void on_trouble(struct feed *feed, const char *message)
{
    struct home *home = CONTAINER_OF(feed, struct home, feed);
    home->upstream->trouble(home->upstream, message);
}

void home_start(struct home *home, uv_loop_t *loop, struct local_options options,
                struct feed *upstream)
{
    home->feed = (struct feed){next_task, on_trouble};
    home->upstream = upstream;
    home->takes_a_share = options.size > 0;
    if (options.size == 0)
        options.size = local_core_count();
    home->pool = local_pool_create(loop, options, &home->feed);
}

void home_finish(struct home *home)
{
    pool_close(home->pool);
    tasks_abandon(&home->waiting);
}

/*
 * Where matches run. A pool asks its feed for a task whenever it has room, so nobody lists work
 * ahead of time and whatever is most urgent at that moment goes next.
 */
#pragma once

#include "engine/match/job.h"
#include "server/util/list.h"

#include <jansson.h>

enum task_end {
    TASK_PLAYED,
    TASK_FAILED, /* by no bot's fault: ours after retries, or the game's, which has a result with a
                    flaw */
    TASK_ABANDONED, /* the pool was closed, or the task was dropped */
};

/* A run that is expected to take no longer than this need not wait for a long one. */
#define POOL_SHORT_SECONDS 0.25

/* By the clock. A run that has lasted this long was not short after all. */
#define POOL_OVERRUN_SECONDS 1.0

/* The feed owns it, and keeps it and what its job points to alive until `done`. */
struct task {
    struct job job;

    /* Called once, never from inside a call to the pool but pool_close. It may keep `result`'s
     * buffers by zeroing them. */
    void (*done)(struct task *task, enum task_end end, struct result *result);
    double expected_seconds; /* 0 if the feed has no idea; the pool may correct it */
    bool is_dropped;         /* see pool_drop */

    /* The pool's own. */
    struct link link;
    int lost_workers;
    uint32_t suspected_at[GAME_MAX_SEATS];
};

/* Ends each task of a list as abandoned. */
static inline void tasks_abandon(struct list *tasks)
{
    for (struct task *task; (task = LIST_POP(tasks, struct task));)
        task->done(task, TASK_ABANDONED, NULL);
}

struct feed {
    /* NULL if there is nothing to do until the next pool_wake. */
    struct task *(*next)(struct feed *feed);

    /* The pool cannot play for now, and will keep trying. */
    void (*trouble)(struct feed *feed, const char *message);

    /* Whether the next task should go ahead of those already handed out. May be NULL. */
    bool (*is_urgent)(struct feed *feed);

    /* A short task to play beside the long ones that hold the workers, if any. May be NULL. */
    struct task *(*next_short)(struct feed *feed);
};

struct pool {
    void (*wake)(struct pool *pool);
    void (*close)(struct pool *pool);

    /* Adds to a status object, with "waiting" if there is a reason why nothing can be played. */
    void (*describe)(struct pool *pool, json_t *status);

    uint64_t (*restarts)(const struct pool *pool);
    size_t (*cores)(const struct pool *pool);
};

/* Says that the feed may have work. The pool asks later, from the loop. */
static inline void pool_wake(struct pool *pool)
{
    pool->wake(pool);
}

/* Says that nobody wants a task's result. Unless it is about to end anyway, it is abandoned. */
static inline void pool_drop(struct pool *pool, struct task *task)
{
    task->is_dropped = true;
    pool_wake(pool);
}

/* How many runs it can play at once, each at full speed. */
static inline size_t pool_cores(const struct pool *pool)
{
    return pool->cores(pool);
}

/* How many of this machine's workers have ended without being told to. */
static inline uint64_t pool_restarts(const struct pool *pool)
{
    return pool->restarts(pool);
}

/* Abandons every task, ends the workers and frees the pool. Takes NULL. */
static inline void pool_close(struct pool *pool)
{
    if (pool)
        pool->close(pool);
}

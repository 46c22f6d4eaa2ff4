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
    TASK_FAILED,    /* through our fault, after retries; no bot is to blame */
    TASK_ABANDONED, /* the pool was closed */
};

/* The feed owns it, and keeps it and what its job points to alive until `done`. */
struct task {
    struct job job;

    /* Called once, never from inside a call to the pool but pool_close. It may keep `result`'s
     * buffers by zeroing them. */
    void (*done)(struct task *task, enum task_end end, struct result *result);
    double seconds; /* that it took, for `done` to read */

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
};

struct pool {
    void (*wake)(struct pool *pool);
    void (*close)(struct pool *pool);

    /* Adds to a status object, with "waiting" if there is a reason why nothing can be played. */
    void (*describe)(struct pool *pool, json_t *status);

    uint64_t (*restarts)(const struct pool *pool);
};

/* Says that the feed may have work. The pool asks later, from the loop. */
static inline void pool_wake(struct pool *pool)
{
    pool->wake(pool);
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

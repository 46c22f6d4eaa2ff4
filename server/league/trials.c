#include "server/league/trials.h"

#include "server/util/journal.h"

enum { WORKERS = 3, MOST_WAITING = 256 };

static struct task *next_task(struct feed *feed)
{
    return LIST_POP(&CONTAINER_OF(feed, struct trials, feed)->waiting, struct task);
}

static void on_trouble(struct feed *feed, const char *message)
{
    journal("worker-trouble", "%s", message);
}

void trials_init(struct trials *trials, uv_loop_t *loop, struct worker_options options)
{
    *trials = (struct trials){.feed = {next_task, on_trouble}};
    struct local_options pool = {.size = WORKERS, .worker = options, .one_at_a_time = true};
    trials->pool = local_pool_create(loop, pool, &trials->feed);
}

void trials_stop(struct trials *trials)
{
    struct pool *pool = trials->pool;
    trials->pool = NULL;
    pool_close(pool);
    tasks_abandon(&trials->waiting);
}

bool trials_admit(const struct trials *trials, struct error *error)
{
    return (trials->pool && trials->waiting.count < MOST_WAITING) ||
           REFUSE(error, "busy", "the server has no room for another trial match just now");
}

void trials_play(struct trials *trials, struct task *task)
{
    list_append(&trials->waiting, &task->link);
    pool_wake(trials->pool);
}

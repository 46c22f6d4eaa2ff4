#include "server/pool/local/queue.h"

#include "server/util/journal.h"

static struct task *next_task(struct feed *feed)
{
    return LIST_POP(&CONTAINER_OF(feed, struct task_queue, feed)->waiting, struct task);
}

static void on_trouble(struct feed *feed, const char *message)
{
    journal("worker-trouble", "%s", message);
}

void task_queue_start(struct task_queue *queue, uv_loop_t *loop, struct local_options options)
{
    *queue = (struct task_queue){.feed = {next_task, on_trouble}};
    queue->pool = local_pool_create(loop, options, &queue->feed);
}

void task_queue_stop(struct task_queue *queue)
{
    struct pool *pool = queue->pool;
    queue->pool = NULL;
    pool_close(pool);
    tasks_abandon(&queue->waiting);
}

void task_queue_add(struct task_queue *queue, struct task *task)
{
    list_append(&queue->waiting, &task->link);
    pool_wake(queue->pool);
}

void task_queue_withdraw(struct task_queue *queue, struct task *task)
{
    LIST_EACH (struct task, waiting, &queue->waiting) {
        if (waiting == task) {
            list_remove(&queue->waiting, &task->link);
            task->done(task, TASK_ABANDONED, NULL);
            return;
        }
    }
}

/* A pool of local workers that takes its tasks first come, first served. */
#pragma once

#include "server/pool/local/local.h"

struct task_queue {
    struct feed feed;
    struct pool *pool; /* NULL once stopped */
    struct list waiting;
};

void task_queue_start(struct task_queue *queue, uv_loop_t *loop, struct local_options options);

/* Abandons every task. */
void task_queue_stop(struct task_queue *queue);

/* Not once the queue is stopped. */
void task_queue_add(struct task_queue *queue, struct task *task);

/* Abandons the task now, unless it has gone to a worker. */
void task_queue_withdraw(struct task_queue *queue, struct task *task);

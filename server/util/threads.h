/* Threads for work that blocks, and that should not queue with the store's in libuv's own pool. */
#pragma once

#include "server/util/list.h"

#include <stdbool.h>
#include <uv.h>

/* From threads_add until `done`, the loop must not touch the item or anything that `work` uses. */
struct work_item {
    void (*work)(struct work_item *work_item); /* on a thread */
    void (*done)(struct work_item *work_item); /* then on the loop */
    bool is_under_way;
    struct link link;
};

struct threads;

struct threads *threads_create(uv_loop_t *loop, size_t thread_count);
void threads_add(struct threads *threads, struct work_item *work_item);

/* Waits for work that has begun. No more begins, and no `done` follows. Takes NULL. */
void threads_destroy(struct threads *threads);

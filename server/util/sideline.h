/* Threads for work that blocks, and that should not queue with the store's in libuv's own pool. */
#pragma once

#include "server/util/list.h"

#include <stdbool.h>
#include <uv.h>

/* Its owner leaves it alone, with all that `work` uses, from sideline_add until `done`. */
struct chore {
    void (*work)(struct chore *chore); /* on a thread */
    void (*done)(struct chore *chore); /* then on the loop */
    bool is_under_way;
    struct link link;
};

struct sideline;

struct sideline *sideline_create(uv_loop_t *loop, size_t thread_count);
void sideline_add(struct sideline *sideline, struct chore *chore);

/* Waits for work that has begun. No more begins, and no `done` follows. Takes NULL. */
void sideline_destroy(struct sideline *sideline);

/*
 * A pool of worker processes on this machine. They start when first needed, and then stay. If the
 * feed has `next_short`, each worker has a spare, which plays those while a long task holds it.
 */
#pragma once

#include "server/pool/local/worker.h"
#include "server/pool/pool.h"

enum { LOCAL_MAX_WORKERS = 1024 };

/* After a job this short, it is worth having the next ones ready. */
#define LOCAL_QUICK_SECONDS 0.05

struct local_options {
    size_t size;
    struct worker_options worker;
    bool one_at_a_time; /* never queue a task behind another, for when a person is waiting */
};

struct pool *local_pool_create(uv_loop_t *loop, struct local_options options, struct feed *feed);

/* The cores that this process may use. */
size_t local_core_count(void);

/* Films of single runs, which workers make for the cache. */
#pragma once

#include "server/api/cache.h"
#include "server/documents/faults.h"
#include "server/pool/local/queue.h"

struct films {
    struct task_queue queue;
    struct cache *cache;
    struct faults *faults;
    uint64_t made; /* since the start */
};

void films_start(struct films *films, uv_loop_t *loop, struct worker_options worker,
                 struct cache *cache, struct faults *faults);

/* Refuses all that wait. */
void films_stop(struct films *films);

/* What names the film of a JOB_FILM. Any thread may call it. */
struct digest films_key(const struct job *job);

/* It copies what it needs of `job`. The request's error has no code if the run does not verify. */
void films_ask(struct films *films, const struct job *job, const struct digest *key,
               struct cache_request *request);

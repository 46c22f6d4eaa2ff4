/* Films of single runs. Workers make each once, however many ask, and the latest are kept. */
#pragma once

#include "server/documents/faults.h"
#include "server/pool/local/queue.h"
#include "server/util/output/content.h"

struct films {
    struct task_queue queue;
    struct budget *budget; /* those that are kept take up to a quarter of it */
    struct faults *faults;
    struct list unmade;
    struct list kept; /* the one last asked for is last */
    size_t kept_size;
    uint64_t made; /* since the start */
};

struct film_request {
    struct link link;

    /*
     * Called once, perhaps from films_ask. Hold `content` to keep it. If it is NULL there is an
     * `error`, which has no code if the run does not verify.
     */
    void (*done)(struct film_request *request, struct content *content, const struct error *error);

    struct film *film; /* while it waits */
};

void films_start(struct films *films, uv_loop_t *loop, struct worker_options worker,
                 struct budget *budget, struct faults *faults);

/* Refuses all that wait, and frees all that are kept. */
void films_stop(struct films *films);

/* What names the film of a JOB_FILM. Any thread may call it. */
struct digest films_key(const struct job *job);

/* It copies what it needs of `job`. */
void films_ask(struct films *films, const struct job *job, const struct digest *key,
               struct film_request *request);

/* No `done` follows. It does nothing to a request that is not waiting. */
void films_withdraw(struct film_request *request);

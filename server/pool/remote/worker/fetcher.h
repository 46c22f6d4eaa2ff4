/* Takes batches off the queue for a remote worker. */
#pragma once

#include "server/pool/remote/worker/load.h"
#include "server/util/threads.h"

struct fetcher {
    /* After each attempt. It takes over `loads`, of which there may be none. */
    void (*fetched)(struct fetcher *fetcher, struct list *loads);

    struct threads *threads;

    /* Only the thread may touch these while the work item is under way. */
    struct work_item work_item;
    struct broker *broker;
    struct buffer card;
    struct list catalogue, loads;
    int most;
    struct id coordinator; /* the last that was found to be there */
    double coordinator_seen_at;
    bool went_well;
    struct error trouble;
};

/* The caller has set the callback, and zeroed the rest. */
void fetcher_start(struct fetcher *fetcher, uv_loop_t *loop, const struct access *access,
                   const struct card *card);

/* Loads that were not handed over are added to `left`. */
void fetcher_finish(struct fetcher *fetcher, struct list *left);

/* Does nothing if an attempt is under way. */
void fetcher_ask(struct fetcher *fetcher, size_t most);

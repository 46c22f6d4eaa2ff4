/*
 * Keeps a coordinator's batches on the queue. Any that goes missing from it unanswered is posted
 * again, with its texts. That one rule covers a broker that restarts, a worker that gives up, and a
 * post that failed.
 */
#pragma once

#include "server/pool/remote/coordinator/batch.h"
#include "server/util/threads.h"

struct outbox {
    struct list *batches, *catalogue;
    struct id coordinator;
    struct broker *broker;
    struct threads *threads;
    bool is_count_due, is_failing;
    struct error error; /* the last, if it is failing */

    /* Only the thread may touch these while the work item is under way. */
    struct work_item work_item;
    struct list parcels;
    bool counts, went_well;
    struct buffer present;
    struct error trouble;
};

void outbox_init(struct outbox *outbox, uv_loop_t *loop, const struct access *access,
                 struct id coordinator, struct list *batches, struct list *catalogue);
void outbox_finish(struct outbox *outbox);

/* Posts the batches that are waiting for that. */
void outbox_flush(struct outbox *outbox);

/* The same, and looks for missing ones. To be called every second. */
void outbox_tick(struct outbox *outbox);

/* All that a remote worker sends: outcomes, greetings, and news of the batches that it holds. */
#pragma once

#include "server/pool/remote/outage.h"
#include "server/pool/remote/worker/load.h"
#include "server/util/threads.h"

struct sender {
    /* The broker refuses us, and always has. */
    void (*refused)(struct sender *sender, const struct error *error);

    const struct access *access;
    struct card card;
    struct threads *threads;
    struct list played, deferred; /* loads to send now, and at the next tick */
    struct buffer due_leases;     /* each ends with a NUL */
    bool is_tick_due;
    struct outage outage;
    struct buffer versions; /* of the coordinators that have answered, each between newlines */

    /* Only the thread may touch these while the work item is under way. */
    struct work_item work_item;
    struct broker *broker;
    struct list sending, answers;
    struct buffer leases;
    bool greets, went_well;
    struct error trouble;
};

/* The caller has set the callback, and zeroed the rest. */
void sender_start(struct sender *sender, uv_loop_t *loop, const struct access *access,
                  const struct card *card);

/* Sends what it can, gives `unplayed` back to the queue, and says goodbye. It frees every load. */
void sender_finish(struct sender *sender, struct list *unplayed);

/* Takes over a load whose tasks have all ended. */
void sender_send(struct sender *sender, struct load *load);

/* Greets the coordinators, and renews the leases of these loads. To be called every second. */
void sender_tick(struct sender *sender, const struct list *loads);

/* Receives what workers send to a coordinator, and keeps the crew by it. */
#pragma once

#include "server/pool/remote/broker.h"
#include "server/pool/remote/coordinator/crew.h"
#include "server/util/threads.h"

struct inbox {
    /* The mate's message is whole. */
    void (*message)(struct inbox *inbox, struct mate *mate);

    /* After each spell of listening, whether or not anything came. */
    void (*listened)(struct inbox *inbox);

    struct list crew;
    struct broker *broker;
    struct threads *threads;
    bool is_listening;
    struct error error; /* why not, once it has tried */

    /* Only the thread may touch these while the work item is under way. */
    struct work_item work_item;
    struct list deliveries;
    bool went_well;
    struct error trouble;
};

/* The caller has set the callbacks, and zeroed the rest. */
void inbox_start(struct inbox *inbox, uv_loop_t *loop, const struct access *access,
                 struct id coordinator);
void inbox_finish(struct inbox *inbox);

/* Takes in one delivery: a card, and perhaps a piece of a message. It needs no broker. */
void inbox_read(struct inbox *inbox, struct wire in);

/* To be called every second. */
void inbox_tick(struct inbox *inbox);

/* Receives what workers send to a coordinator, and keeps the roster by it. */
#pragma once

#include "server/pool/remote/broker.h"
#include "server/pool/remote/coordinator/roster.h"
#include "server/util/sideline.h"

struct inbox {
    /* The member's letter is whole. It may be taken over. */
    void (*letter)(struct inbox *inbox, struct member *member);

    /* After each spell of listening, whether or not anything came. */
    void (*listened)(struct inbox *inbox);

    struct list roster;
    struct broker *broker;
    struct sideline *sideline;
    bool is_listening;
    struct error error; /* why not, once it has tried */

    /* The thread's, while the chore is under way. */
    struct chore chore;
    struct list deliveries;
    bool went_well;
    struct error trouble;
};

/* The caller has set the callbacks, and zeroed the rest. */
void inbox_start(struct inbox *inbox, uv_loop_t *loop, const struct access *access,
                 struct id coordinator);
void inbox_finish(struct inbox *inbox);

/* Takes in one delivery: a card, and perhaps a piece of a letter. It needs no broker. */
void inbox_read(struct inbox *inbox, struct wire in);

/* To be called every second. */
void inbox_tick(struct inbox *inbox);

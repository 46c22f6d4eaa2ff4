/* Tasks that a coordinator sends out together: what they will cost, and checking what comes back.
 */
#pragma once

#include "server/pool/pool.h"
#include "server/pool/remote/broker.h"
#include "server/util/threads.h"

enum batch_phase { BATCH_UNPOSTED, BATCH_POSTED, BATCH_CHECKING };

struct batch {
    struct link link;
    uint64_t number;
    enum lane lane;
    enum batch_phase phase;
    struct list tasks;
    double seconds; /* expected */
    int absences;   /* times in a row that the queue lacked it */

    /* While it is being checked. */
    struct work_item check;
    void *owner;
    struct card worker;
    struct buffer message;
    struct outcome *outcomes; /* one that fails the check counts as not played */
    bool has_flaw;
    struct error flaw;
};

/* It must have no task left. */
void batch_destroy(struct batch *batch);

/* Returns whether that has filled the batch. */
bool batch_add(struct batch *batch, struct task *task, struct list *catalogue);

/* Teaches later batches what a task's sources cost. */
void batch_note_cost(struct list *catalogue, const struct task *task,
                     const struct outcome *outcome);

/* Reads the message into outcomes, and plays each one's actions back. It may run on any thread. */
void batch_check(struct batch *batch);

/* Tasks that a coordinator sends out together: what they will cost, and what came back. */
#pragma once

#include "server/pool/pool.h"
#include "server/pool/remote/broker.h"

enum batch_phase { BATCH_UNPOSTED, BATCH_POSTED, BATCH_CHECKING };

struct batch {
    struct link link;
    uint64_t number;
    enum lane lane;
    enum batch_phase phase;
    struct list tasks;
    double seconds; /* expected */
    int absences;   /* times in a row that the queue lacked it */

    /* Once it is answered. */
    void *owner;
    struct card worker;
    struct answer {
        struct batch *batch;
        struct outcome outcome; /* one that fails its check counts as not played */
        struct task check;      /* plays its actions back */
    } * answers;                /* one for each task */
    size_t answer_count, unchecked;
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

/* Reads a worker's message into the answers, and sets each one's JOB_CHECK. */
void batch_read(struct batch *batch, const struct buffer *message);

/* Notes a flaw, and counts the answer as not played. */
void batch_reject(struct answer *answer, const char *flaw);

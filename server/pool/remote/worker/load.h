/* A batch in a remote worker's hands, with all that its jobs need. */
#pragma once

#include "server/pool/pool.h"
#include "server/pool/remote/broker.h"

struct load {
    struct link link;
    struct id coordinator;
    uint64_t number;
    enum lane lane;
    char *lease;
    void *owner;
    size_t count, handed_out, ended;
    int attempts; /* at delivering its outcomes */
    struct load_task {
        struct task task;
        struct load *load;
        struct job_storage storage;
        struct outcome outcome;
    } tasks[];
};

/*
 * Blocks while it fetches the texts that `catalogue` lacks, each of which must match its hash.
 * NULL if the batch cannot be played. It takes over the delivery's lease only if it succeeds.
 */
struct load *load_create(struct broker *broker, struct list *catalogue, struct delivery *delivery,
                         struct error *error);
void load_destroy(struct load *load);

/* Blocks while it sends every outcome to the coordinator, after this card. */
bool load_deliver(const struct load *load, struct broker *broker, const struct buffer *card);

/* The remote workers that a coordinator has lately heard from. No job depends on it. */
#pragma once

#include "server/pool/remote/protocol.h"
#include "server/util/list.h"

#include <jansson.h>

enum { CREW_RATE_SECONDS = 60 };

struct mate {
    struct link link;
    struct card card;
    bool is_fit; /* its version is ours */
    int ticks, silent_ticks;
    uint64_t runs, disagreements;
    uint32_t recent_runs[CREW_RATE_SECONDS];

    /* A message that is arriving in pieces. */
    uint64_t batch;
    struct buffer message;
};

/* NULL if it has left. */
struct mate *crew_find(const struct list *crew, struct id id);

/* Notes a sign of life. NULL if the worker is leaving, or the crew is full. */
struct mate *crew_greet(struct list *crew, const struct card *card);

/* Returns whether that completes the mate's message. */
bool mate_add_piece(struct mate *mate, const struct piece *piece);
void mate_count_run(struct mate *mate);

/* To be called every second. */
void crew_tick(struct list *crew);
void crew_finish(struct list *crew);

/* The matches that the fit ones can play at once. */
size_t crew_slots(const struct list *crew);

json_t *crew_describe(const struct list *crew);

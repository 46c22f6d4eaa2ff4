/* The remote workers that a coordinator has lately heard from. No job depends on it. */
#pragma once

#include "server/pool/remote/protocol.h"
#include "server/util/list.h"

#include <jansson.h>

enum { ROSTER_RATE_SECONDS = 60 };

struct member {
    struct link link;
    struct card card;
    bool is_fit; /* its version is ours */
    int ticks, silent_ticks;
    uint64_t runs, disagreements;
    uint32_t recent_runs[ROSTER_RATE_SECONDS];

    /* A message that is arriving in pieces. */
    uint64_t batch;
    struct buffer message;
};

/* NULL if it has left. */
struct member *roster_find(const struct list *roster, struct id id);

/* Notes a sign of life. NULL if the worker is leaving, or the roster is full. */
struct member *roster_greet(struct list *roster, const struct card *card);

/* Returns whether that completes the member's message. */
bool member_add_piece(struct member *member, const struct piece *piece);
void member_count_run(struct member *member);

/* To be called every second. */
void roster_tick(struct list *roster);
void roster_finish(struct list *roster);

/* The matches that the fit ones can play at once. */
size_t roster_slots(const struct list *roster);

json_t *roster_describe(const struct list *roster);

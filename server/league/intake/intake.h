/*
 * Submissions that are on disk and not yet decided. Accounts take turns, and each account's take
 * effect in order. A restart picks them up from the store.
 */
#pragma once

#include "server/documents/faults.h"
#include "server/league/intake/admission.h"
#include "server/league/intake/turns.h"
#include "server/pool/local/queue.h"
#include "server/store/store.h"

/* Whoever waits to hear what became of a submission. */
struct intake_waiter {
    /* With the members of the reply, or an "error". NULL if the server stopped first. */
    void (*decided)(struct intake_waiter *waiter, json_t *outcome);
};

struct intake {
    /* A submission has taken effect, and that is on disk. */
    void (*applied)(struct intake *intake, const struct consequences *consequences);
    const struct config *config;
    struct store *store;
    struct faults *faults;

    struct task_queue trials;
    struct task_queue whole_trials; /* apart, so that no short trial waits for one */
    struct turns turns;
    uv_timer_t *retry; /* NULL once stopped */
};

/* The caller has set the first three members, and zeroed the rest. */
void intake_start(struct intake *intake, uv_loop_t *loop, struct local_options workers);
void intake_stop(struct intake *intake);

/* Once the loop has run out. */
void intake_finish(struct intake *intake);

/* `waiter` may be NULL. */
void intake_add(struct intake *intake, const struct submission *submission,
                struct intake_waiter *waiter);

size_t intake_count(const struct intake *intake);

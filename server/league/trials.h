/* Matches that a person is waiting for. They have workers of their own, behind no tournament. */
#pragma once

#include "server/pool/local/local.h"

struct trials {
    struct feed feed;
    struct pool *pool; /* NULL once stopped */
    struct list waiting;
};

void trials_init(struct trials *trials, uv_loop_t *loop, struct worker_options options);

/* Abandons every task. */
void trials_stop(struct trials *trials);

/* Fails if too many are waiting already. */
bool trials_admit(const struct trials *trials, struct error *error);

/* First come, first served. Only after trials_admit. */
void trials_play(struct trials *trials, struct task *task);

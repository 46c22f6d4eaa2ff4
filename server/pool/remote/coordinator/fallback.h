/* What a coordinator plays itself: audits, tasks that came back, and its own share of the feed. */
#pragma once

#include "server/pool/local/local.h"
#include "server/pool/remote/protocol.h"

struct fallback {
    /* An audit came out otherwise than this worker said. */
    void (*disagreed)(struct fallback *fallback, const struct card *worker, const struct job *job);

    /* A task has ended. */
    void (*settled)(struct fallback *fallback);

    struct feed feed;
    struct feed *upstream;
    bool takes_a_share;
    struct pool *pool;
    struct list waiting;
    size_t backlog; /* waiting or being played, apart from its share */
    uint64_t audits;
};

/*
 * The caller has set the callbacks, and zeroed the rest. With a size of 0 it takes no share, and
 * starts workers only for what it is handed.
 */
void fallback_start(struct fallback *fallback, uv_loop_t *loop, struct local_options options,
                    struct feed *upstream);
void fallback_finish(struct fallback *fallback);

/* Plays a task, whose result then stands. With a `worker`, it is compared with that one's result.
 */
void fallback_play(struct fallback *fallback, struct task *task, const struct card *worker,
                   const struct result *result);

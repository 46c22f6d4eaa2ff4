/* What a coordinator plays itself: audits, tasks that came back, and its own share of the feed. */
#pragma once

#include "server/pool/local/local.h"
#include "server/pool/remote/mail.h"

struct home {
    /* An audit came out otherwise than this worker said. */
    void (*disagreed)(struct home *home, const struct card *worker, const struct job *job);

    /* A task has ended. */
    void (*settled)(struct home *home);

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
void home_start(struct home *home, uv_loop_t *loop, struct local_options options,
                struct feed *upstream);
void home_finish(struct home *home);

/* Plays a task, whose result then stands. With a `worker`, it is compared with that one's result.
 */
void home_play(struct home *home, struct task *task, const struct card *worker,
               const struct result *result);

/*
 * A pool that spreads its tasks over other machines, through a NATS JetStream work queue. The
 * broker hands batches out and takes them back from the dead. This process, the coordinator, holds
 * each task until a result has passed its checks, and takes the first that does.
 *
 * It is for whole matches between bots, with no script and no inspection.
 */
#pragma once

#include "server/config/config.h"
#include "server/pool/local/local.h"

/* `local` is for the share that this machine plays, which may be none. The broker may be away. */
struct pool *remote_pool_create(uv_loop_t *loop, const struct nats_config *config,
                                struct local_options local, struct feed *feed, struct error *error);

/* A remote worker: it plays batches from the queue in a local pool, for any coordinator. */
#pragma once

#include "server/config/config.h"
#include "server/pool/local/local.h"

/* Runs until SIGINT or SIGTERM. It waits for a broker that is away, but not for one that refuses.
 */
bool remote_worker_run(const struct nats_config *config, const char *name,
                       struct local_options local, struct error *error);

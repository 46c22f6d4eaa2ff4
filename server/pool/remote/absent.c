/* Stands in for this folder in a program that is built without libnats. */
#include "server/pool/remote/access.h"
#include "server/pool/remote/coordinator/remote.h"
#include "server/pool/remote/worker/remote_worker.h"

bool access_check(const struct nats_config *config, struct error *error)
{
    return FAIL(error, "this koth was built without libnats, so it cannot use a broker; install "
                       "that (on Debian, libnats-dev) and build it again");
}

struct pool *remote_pool_create(uv_loop_t *loop, const struct nats_config *config,
                                struct local_options local, struct feed *feed, struct error *error)
{
    access_check(config, error);
    return NULL;
}

bool remote_worker_run(const struct nats_config *config, const char *name,
                       struct local_options local, struct error *error)
{
    return access_check(config, error);
}

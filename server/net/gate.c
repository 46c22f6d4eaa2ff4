#include "server/net/gate.h"

#include "server/api/api.h"

#include <inttypes.h>
#include <stdlib.h>

struct host {
    struct link link;
    struct peer peer;
    int64_t connections;
};

static struct host *find_host(const struct gate *gate, const struct peer *peer)
{
    LIST_EACH (struct host, host, &gate->hosts)
        if (strcmp(host->peer.text, peer->text) == 0)
            return host;
    return NULL;
}

struct pass gate_enter(struct gate *gate, struct peer peer)
{
    struct host *host = find_host(gate, &peer);
    if (gate->admitted >= gate->config->quotas.connections ||
        (host && host->connections >= gate->config->quotas.connections_per_address &&
         !config_is_proxy(gate->config, &peer))) {
        gate->refused++;
        return (struct pass){peer, NULL};
    }
    if (!host) {
        host = memory_zeroed(1, sizeof *host);
        host->peer = peer;
        list_append(&gate->hosts, &host->link);
    }
    host->connections++;
    gate->admitted++;
    return (struct pass){peer, host};
}

void gate_leave(struct gate *gate, const struct pass *pass)
{
    if (!pass->host) {
        gate->refused--;
        return;
    }
    gate->admitted--;
    if (--pass->host->connections == 0) {
        list_remove(&gate->hosts, &pass->host->link);
        free(pass->host);
    }
}

void gate_explain(const struct gate *gate, struct error *error)
{
    error_set(error, "too_many_connections",
              "the server takes %" PRId64 " connections, and %" PRId64
              " from one address; try again in %d s",
              gate->config->quotas.connections, gate->config->quotas.connections_per_address,
              API_RETRY_SECONDS);
}

/* Counts the connections of both listeners against their limits. */
#pragma once

#include "server/config/config.h"
#include "server/util/address.h"
#include "server/util/list.h"

/* Connections kept open just to be told. Any more are dropped. */
enum { GATE_MOST_REFUSED = 128 };

struct gate {
    const struct config *config;
    struct list hosts;
    int64_t admitted, refused;
};

/* A connection's place at the gate. */
struct pass {
    struct peer peer;
    struct host *host; /* NULL if it was refused */
};

/* Whether or not it is admitted, the connection must leave. */
struct pass gate_enter(struct gate *gate, struct peer peer);
void gate_leave(struct gate *gate, const struct pass *pass);

/* What to tell one that was refused. */
void gate_explain(const struct gate *gate, struct error *error);

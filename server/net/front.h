/* What the two listeners share. */
#pragma once

#include "server/api/api.h"
#include "server/net/channel.h"
#include "server/net/gate.h"
#include "server/net/http/site.h"
#include "server/net/metrics.h"

enum {
    FRONT_SWEEP_MS = 250,    /* how often deadlines are checked */
    FRONT_PARTING_MS = 1000, /* for a client to read why it is being closed */
};

struct front {
    uv_loop_t *loop;
    const struct config *config;
    struct api api;
    struct gate gate;
    struct identity *identity; /* NULL without TLS */
    bool listens_beyond_loopback;
    struct site site;
    struct loop_watch loop_watch;
};

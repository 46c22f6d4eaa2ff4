/* Keeps another site, open in the same browser, from using this server. */
#pragma once

#include "engine/base/error.h"

struct origin_claim {
    const char *host, *origin; /* the headers; either may be NULL */
    bool is_from_loopback;
    const char *known_hosts; /* the configured names, each followed by a space; or NULL */
};

bool origin_check(struct origin_claim claim, struct error *error);

/* Keeps another site, open in the same browser, from using this server. */
#pragma once

#include "engine/base/error.h"

struct origin_claim {
    const char *host, *origin; /* the headers; either may be NULL */
    bool is_from_loopback;
    const char *known_hosts; /* the configured names, each followed by a space; or NULL */
    const char *url;         /* the configured one, whose name is known too; or NULL */
};

/* Whether the configuration gives the server a name by which others reach it. */
bool origin_is_named(struct origin_claim claim);

/* Refuses a name that a stranger could have pointed at this machine. */
bool origin_check_host(struct origin_claim claim, struct error *error);

/* Refuses a request from another site's page. */
bool origin_check_page(struct origin_claim claim, struct error *error);

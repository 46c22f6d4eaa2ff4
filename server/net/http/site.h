/* The site's files and the manual. Each is compressed and hashed once, when first asked for. */
#pragma once

#include "server/util/output/output.h"

/* All zero is ready for use. */
struct site {
    struct content **contents; /* two for each asset: as it is, and as HTML */
};

void site_finish(struct site *site);

/* Appends the file at a request's path, and gives its media type; or NULL if there is none. */
const char *site_find(struct site *site, const char *path, struct output *body);

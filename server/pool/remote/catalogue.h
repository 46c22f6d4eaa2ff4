/* What is known of each source and setting that has lately been used, by its hash. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/digest.h"
#include "engine/ranking/cost.h"
#include "server/util/list.h"

struct known {
    struct link link;
    struct digest hash;
    double used_at;

    double sent_at;   /* by a coordinator; 0 if the broker may lack it */
    struct cost cost; /* of a source */

    struct buffer text; /* kept by a worker */
};

/* Adds an entry if there is none. */
struct known *catalogue_look_up(struct list *catalogue, const struct digest *hash);

/* Drops what has long been unused, and the oldest texts if there are too many to keep. */
void catalogue_prune(struct list *catalogue);
void catalogue_finish(struct list *catalogue);

/*
 * The seeds of a local tournament. A site shows its seeds, so a source must not play on one that
 * was drawn before the folder met it. Each source keeps the seed that was drawn as it came, and a
 * run takes that of its newest source.
 */
#pragma once

#include "engine/ranking/round_robin.h"

#include <jansson.h>

/* All zero is empty. */
struct seeding {
    const struct round_robin *robin;
    json_t *sources;    /* each one's seed, by its hash, the oldest first */
    const char *latest; /* of those */
    struct seeded {
        size_t arrival;
        struct digest key;
    } * players;
};

/* `earlier` is the `sources` of the last time, or NULL. The other sources get `fresh`. */
void seeding_init(struct seeding *seeding, const struct round_robin *robin, json_t *earlier,
                  const char *fresh);
void seeding_finish(struct seeding *seeding);

struct seed seeding_seed(const struct seeding *seeding, const struct fixture *fixture,
                         const struct job *job);

/* The seeds of a round robin: keyed hashes, which nobody can foresee without the key. */
#pragma once

#include "engine/match/job.h"

enum { SEED_TEXT_SIZE = 33 };

struct seed {
    char text[SEED_TEXT_SIZE];
};

/*
 * The seed depends on all the sources, and with two seats is the same either way round. With one it
 * depends on none, so that every bot meets the same challenges.
 */
struct seed seed_derive(const struct digest *key, int64_t series, uint32_t leg,
                        const struct job *job);

/* Any number of unrelated seeds from one. */
struct seed seed_numbered(const char *seed, size_t index);

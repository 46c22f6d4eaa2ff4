/* The fingerprints of many sources, and for each of them, the sources that have it. */
#pragma once

#include "engine/similarity/fingerprints.h"
#include "engine/similarity/similarity.h"

/* One source's use of a fingerprint. */
struct posting {
    uint64_t hash;
    uint32_t source, print;
};

struct holders {
    const struct posting *postings; /* in the order of their sources */
    uint32_t count;
    uint32_t owners; /* how many different ones */
};

struct indexed_source {
    int64_t owner;
    struct fingerprints prints;
    struct holders *holders; /* of each print */
};

struct index {
    struct indexed_source *sources;
    size_t count;
    struct posting *postings;
};

/* `handed_out` ends with NULL. */
void index_init(struct index *index, const struct owned_source *sources, size_t count,
                const char *const handed_out[]);
void index_finish(struct index *index);

/* That source's print among the holders, or NULL. */
const struct fingerprint *index_find(const struct index *index, const struct holders *holders,
                                     size_t source);

/*
 * Ranks pairs of Lua sources by the code that they share, whatever its names, comments, layout and
 * order. Code that was handed out does not count, and code that many owners have counts for less.
 */
#pragma once

#include "engine/source/source.h"

struct owned_source {
    const struct source *source;
    int64_t owner; /* two sources of one owner are never a pair */
};

/* Lines that match, counted from 1, in each of a pair's sources. */
struct passage {
    uint32_t first_line[2], last_line[2];
};

struct similar_pair {
    size_t indexes[2];        /* of the sources, the lower first */
    double score;             /* above 0 and below 1; it depends a little on the other sources */
    size_t tokens;            /* that match, not counting commas, parentheses and the like */
    struct passage *passages; /* at least one, in the order of the first source */
    size_t passage_count;
};

struct similar_pairs {
    struct similar_pair *items; /* the most alike first, and equals by their indexes */
    size_t count;
};

#define SIMILARITY_ANY SIZE_MAX

/* Which pairs are wanted. It changes no score. */
struct pair_filter {
    size_t most;
    size_t with[2]; /* each a source that the pair must have, or SIMILARITY_ANY */
};

/* It gives no pair that shares nothing. `handed_out` is texts, and ends with NULL. */
struct similar_pairs similarity_rank(const struct owned_source *sources, size_t count,
                                     const char *const handed_out[], struct pair_filter filter);

void similar_pairs_finish(struct similar_pairs *pairs);

/* The same for two texts that differ only in comments and layout, which makes them copies. */
struct digest similarity_shape(const char *text);

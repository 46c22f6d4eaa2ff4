/* A source's fingerprints: a hash of each short run of its tokens, which renaming cannot change. */
#pragma once

#include "engine/similarity/vocabulary.h"

enum { FINGERPRINT_TOKENS = 10 };

struct fingerprint {
    uint64_t hash;
    uint32_t start, end; /* among the tokens that did not come from the starter */
    uint32_t first_line, last_line;
};

/* In the source's order. The caller frees `items`. */
struct fingerprints {
    struct fingerprint *items;
    size_t count;
};

/* What is common to the sources that are compared. All zero is a new one. */
struct fingerprinter {
    struct vocabulary vocabulary;
    struct hash_set starter;
};

/* Show it every source, and the starter, before any other call. */
void fingerprinter_learn(struct fingerprinter *fingerprinter, const char *text);
void fingerprinter_ignore(struct fingerprinter *fingerprinter, const char *starter);

/* A run that repeats is given only once. */
struct fingerprints fingerprinter_take(const struct fingerprinter *fingerprinter, const char *text);

/*
 * Of more prints than the allowance, keeps about that many, and at most as many again that are
 * `wanted`. The sample is the lowest hashes, so that two sources sample what they share alike.
 */
void fingerprints_thin(struct fingerprints *prints, size_t allowance,
                       const struct hash_set *wanted);

void fingerprinter_finish(struct fingerprinter *fingerprinter);

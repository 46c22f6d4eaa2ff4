/* Who beat whom, and how often. */
#pragma once

#include "engine/base/wire.h"

struct record {
    uint32_t wins, losses, draws;
};

struct tally {
    size_t count;           /* of bots */
    struct record *records; /* one for each pair, from the side of the later bot */
};

static inline size_t tally_pairs_among(size_t count)
{
    return count * (count - 1) / 2;
}

/* Of two different bots' record. */
static inline size_t tally_index(size_t a, size_t b)
{
    return a > b ? tally_pairs_among(a) + b : tally_pairs_among(b) + a;
}

void tally_init(struct tally *tally, size_t count);
void tally_finish(struct tally *tally);

/* Adds bots with no matches, up to `count`. */
void tally_grow(struct tally *tally, size_t count);

/* From the side of `bot`, which is not its own opponent. */
struct record tally_get(const struct tally *tally, size_t bot, size_t opponent);
void tally_set(struct tally *tally, size_t bot, size_t opponent, struct record record);

/* Against everybody. */
struct record tally_total(const struct tally *tally, size_t bot);

void tally_encode(const struct tally *tally, struct buffer *out);

/* Into a tally that has been set up for the same number of bots. */
bool tally_decode(struct tally *tally, const void *data, size_t size);

/* Counts a match. `order` is positive for a win, negative for a loss and 0 for a draw. */
void record_count(struct record *record, int order);
struct record record_sum(struct record a, struct record b);
struct record record_reversed(struct record record);
uint32_t record_matches(struct record record);

/* A win is one point and a draw a half. */
double record_points(struct record record);

/* The contest's measure: (wins + 1) / (losses + 1). */
double record_ratio(struct record record);

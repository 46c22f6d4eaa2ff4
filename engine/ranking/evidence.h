/* What a round robin's players did against one another, and how much of that is news. */
#pragma once

#include "engine/ranking/round_robin.h"

/* Each list has an item for each pair of players, at its tally_index, from the later one's side. */
struct evidence {
    struct tally tally;
    uint32_t matches; /* that each pair was to play */
    bool shares_runs; /* a pair's match k compares the two runs of leg k, as with one seat */
    size_t compared;  /* the bots between which one set of runs decides */
    double meetings;  /* in a deal, the mean of the pairs that met; otherwise 0 */
    int8_t *orders;   /* `matches` for each pair: see round_robin_read_matches. A deal has none */
    uint32_t *independent; /* its matches, less those that repeat an earlier one move for move */
    bool *is_forfeited;    /* by benching, so that luck had no part in it */
};

void evidence_init(struct evidence *evidence, const struct round_robin *robin);
void evidence_finish(struct evidence *evidence);

/*
 * How many of a deal's tables have been played, and how many of those repeat no other. It adds each
 * of the latter to `independent`, if that is given, for every pair at it.
 */
struct table_counts {
    uint32_t played, independent;
} evidence_count_tables(const struct round_robin *robin, uint32_t independent[]);

/* Against everybody. */
uint32_t evidence_independent(const struct evidence *evidence, size_t player);

/* For each pair, what one of its matches tells beside an independent one. The caller frees it. */
double *evidence_weights(const struct evidence *evidence);

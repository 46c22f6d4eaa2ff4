/* The leaderboard as JSON. */
#pragma once

#include "engine/ranking/estimate.h"
#include "engine/ranking/round_robin.h"

#include <jansson.h>

/* The leaderboard from before any tournament. */
json_t *board_create_empty(const struct game *game);

/* Without "pairs", and with "tournament" and "finished_at" still null. */
json_t *board_create(const struct round_robin *robin, const struct setting *setting,
                     enum ranking_order order, bool with_ranges);

/* Adds "seats" if it is dealt, and "matches_per_bot" if it is a sample. */
void board_add_plan(json_t *board, const struct plan *plan);

/* Appends the "pairs" list. It is written as text, since n entrants make n * n / 2 pairs. */
void board_write_pairs(const struct entrant entrants[], const struct tally *tally,
                       struct buffer *out);

/* The part of that list in which one bot is "a". The parts follow one another, in brackets. */
void board_write_pairs_of(const struct entrant entrants[], const struct tally *tally, size_t bot,
                          struct buffer *out);

/*
 * The newcomer's standing, with a range if it is an estimate. Any other entrant has only its rank,
 * and the newcomer's record against it.
 */
json_t *board_create_placed(const struct round_robin *robin, const struct debut *debut,
                            const struct estimate *estimate, size_t entrant);

/* {rank, rank_low, rank_high, matches, entrants} */
json_t *board_create_estimate(const struct estimate *estimate, size_t entrants, int seats);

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

/* Gives a board that was stored with no places and no notes those that its figures imply. */
void board_upgrade(json_t *board);

/* False if the board, which may be NULL, has no such bot or says so already. */
bool board_change_status(json_t *board, const char *name, const char *status);

/* Appends the "pairs" list. It is written as text, since n entrants make n * n / 2 pairs. */
void board_write_pairs(const struct entrant entrants[], const struct tally *tally,
                       struct buffer *out);

/* A newcomer's standing, with "entrants", "opponents" by rank, and "estimate" if it is one. */
json_t *board_create_placing(const struct round_robin *robin, const struct placing *placing,
                             const struct estimate *estimate);

/* {rank, rank_low, rank_high, matches, entrants} */
json_t *board_create_estimate(const struct placing *placing, const struct estimate *estimate);

/* From "wins", "losses" and "draws". */
struct record board_read_record(const json_t *row);

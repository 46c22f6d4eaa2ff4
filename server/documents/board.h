/* The leaderboard as JSON. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "engine/ranking/standings.h"

#include <jansson.h>

/* The leaderboard from before any tournament. */
json_t *board_create_empty(const struct game *game);

/* Without "pairs", and with "tournament" and "finished_at" still null. */
json_t *board_create(const struct round_robin *robin, const struct entrant entrants[],
                     const struct tally *tally, const struct setting *setting,
                     enum ranking_order order);

/* Appends the "pairs" list. It is written as text, since n entrants make n * n / 2 pairs. */
void board_write_pairs(const struct entrant entrants[], const struct tally *tally,
                       struct buffer *out);

/* Adds "wins", "losses" and "draws". */
json_t *board_add_record(json_t *object, struct record record);

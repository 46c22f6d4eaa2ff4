/* What each source has cost to play in each game. */
#pragma once

#include "engine/ranking/cost.h"

#include <jansson.h>

struct db;

/* All zero if nothing is known. */
struct cost costs_read(struct db *db, const struct game *game, int64_t source_id);
void costs_write(struct db *db, const struct game *game, int64_t source_id, struct cost cost);

/* For a stored source, unless something is known of it already. */
void costs_guess(struct db *db, const struct game *game, const struct source *source,
                 double seconds);

/* The active bots, each as {name, owner, version, seconds}, the costliest first. */
json_t *costs_list(struct db *db, const struct game *game);

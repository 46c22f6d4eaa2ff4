/* An event's board: into the store, and from there or from memory onto the game's ladder. */
#pragma once

#include "server/league/events/ranking.h"

/*
 * Inside a write: completes the ranking's board, stores it, and appends it to `text`. False if the
 * event was cancelled in the meantime.
 */
bool publish_event(struct db *db, struct ranking *ranking, const struct round_robin *robin,
                   int64_t now, struct buffer *text);

/* `tally` is read only for a tournament. */
void publish_to_ladder(struct ladder *ladder, const struct entrants *entrants, const json_t *board,
                       const struct tally *tally);

/* Inside a read: builds a game's ladder from its last tournament, and the newcomers since. */
void publish_read_ladder(struct ladder *ladder, struct db *db, const struct game *game);

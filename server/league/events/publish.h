/* An event's standings: into the store, and out of it as a board or onto the game's ladder. */
#pragma once

#include "server/league/events/ranking.h"

/* Inside a write. False if the event was cancelled. */
bool publish_event(struct db *db, struct ranking *ranking, const struct round_robin *robin,
                   int64_t now);

/* Inside a write: stores a tournament's board, which was made from `robin`. */
void publish_standings(struct db *db, const struct event_record *record,
                       const struct round_robin *robin, json_t *board, const struct tally *tally);

/*
 * Inside a read: a finished tournament's board, or for a zeroed record the empty one. A knock-out
 * has the one that seeded it, with its bracket.
 */
json_t *publish_read_board(struct db *db, const struct game *game,
                           const struct event_record *record);

/* Inside a read: a newcomer's standing, with its "entrants", "opponents" and "estimate". */
json_t *publish_read_newcomer(struct db *db, const struct event_record *record);

/* After publish_event. */
void publish_to_ladder(struct ladder *ladder, const struct ranking *ranking);

/* Inside a read: builds a game's ladder from its last tournament, and the newcomers since. */
void publish_read_ladder(struct ladder *ladder, struct db *db, const struct game *game);

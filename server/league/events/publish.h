/* An event's board: into the store, and from there or from memory onto the game's ladder. */
#pragma once

#include "server/league/events/ranking.h"

/* Inside a write: completes and stores the ranking's board. False if the event was cancelled. */
bool publish_event(struct db *db, struct ranking *ranking, const struct round_robin *robin,
                   int64_t now);

/* Inside a write: stores the standings, and adds to the board what only the store knows. */
void publish_standings(struct db *db, const struct entrants *entrants, json_t *board);

/* Inside a read: a finished tournament's board, or for a zeroed record the empty one. */
json_t *publish_read_board(struct db *db, const struct game *game,
                           const struct event_record *record);

/* `tally` is read only for a tournament. */
void publish_to_ladder(struct ladder *ladder, const struct entrants *entrants, const json_t *board,
                       const struct tally *tally);

/* Inside a read: builds a game's ladder from its last tournament, and the newcomers since. */
void publish_read_ladder(struct ladder *ladder, struct db *db, const struct game *game);

/* Playing a round, or playing it again, and whose marks that would change. Inside a write. */
#pragma once

#include "server/store/events/events.h"
#include "server/store/events/rounds.h"

/* Brings the stored rounds up to date with the configuration. */
void league_adopt_rounds(struct db *db, const struct config *config, int64_t now);

/*
 * Fails if it would have fewer than two bots, or the same entrants as the result that stands. The
 * caller launches `record`.
 */
bool league_enter_round(struct db *db, const struct config *config, const struct game *game,
                        const struct round_record *round, int64_t now, struct event_record *record,
                        struct error *error);

/*
 * Each of these appends to a list of {tournament, game, kind, round, account, people, fresh_seeds}:
 * the accounts whose entry in a result changes, or may.
 */

void affected_add(json_t *affected, struct db *db, const struct event_record *result,
                  int64_t account);

/* If this round were played again. */
void affected_add_round(json_t *affected, struct db *db, const struct game *game,
                        const struct round_record *round, int64_t now);

/* By every round that is due to be played again, now or later. It leaves out those in `known`. */
json_t *affected_list(struct db *db, const struct config *config, const json_t *known, int64_t now);

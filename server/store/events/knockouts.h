/* Knock-outs: events whose entrants are the best of a tournament, and which rank nobody. */
#pragma once

#include "engine/ranking/bracket.h"
#include "server/store/events/events.h"

/* The board that one would be seeded from now, hidden or not. */
bool knockouts_find_seeding(struct db *db, const struct game *game, struct event_record *record);

/* Of that tournament's bots, those that are in play and were not benched. */
size_t knockouts_count_seeds(struct db *db, int64_t seeding);

/* Whether that tournament has seeded one with this series, even one that was cancelled. */
bool knockouts_was_drawn(struct db *db, int64_t seeding, int64_t series);

/* Its entrants are the best `entrant_count` of those, in order. It completes `record`. */
void knockouts_add(struct db *db, struct event_record *record, int64_t now);

/* False if it is no longer running. It supersedes those of its round's earlier results. */
bool knockouts_finish(struct db *db, const struct event_record *record,
                      const struct bracket *bracket, int64_t now);

/* As it is drawn, with no seeds. The caller finishes it. */
static inline void knockouts_draw(const struct event_record *record, struct bracket *bracket)
{
    bracket_init(bracket, record->game, record->games, record->entrant_count);
}

/* The same, with the outcomes of one that has finished. Returns how many ties are on show. */
size_t knockouts_read(struct db *db, const struct event_record *record, struct bracket *bracket);

/* Shows so many of its `ties`, unless more are on show already. It updates `record`. */
void knockouts_show(struct db *db, struct event_record *record, size_t shown, size_t ties);

/* Walks those whose draw is on show, but not all their ties. Start with `record` zeroed. */
bool knockouts_next_veiled(struct db *db, struct event_record *record);

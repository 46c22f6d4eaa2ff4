/* Changes to the contest, each made inside a write: new versions, and new events. */
#pragma once

#include "server/config/config.h"
#include "server/store/entries.h"
#include "server/store/events/events.h"

/* The series of seeds that never changes, and so lets a night reuse the results of the last. */
enum { SERIES_STANDING = 0 };

/* With the game's present rules, and on fresh seeds. */
struct event_record enter_draft(struct db *db, const struct config *config, const struct game *game,
                                enum event_kind kind);

/* Adds a draft as a tournament, unless the field has fewer than two bots. The caller launches it.
 */
bool enter_field(struct db *db, const struct config *config, struct event_record *record,
                 const struct field *field, int64_t now, struct error *error);

/* Both of those, for a tournament that is no round. `cut_off` may be FIELD_NOW. */
bool enter_tournament(struct db *db, const struct config *config, const struct game *game,
                      enum event_kind kind, int64_t cut_off, int64_t now,
                      struct event_record *record, struct error *error);

/* Adds a knock-out of up to `size` bots, from the game's latest board. The caller launches it. */
bool enter_knockout(struct db *db, const struct game *game, size_t size, bool is_veiled,
                    int64_t now, struct event_record *record, struct error *error);

/*
 * The same from a finished tournament, once, if its round has a knock-out. Otherwise `record` has
 * no id.
 */
bool enter_sequel(struct db *db, int64_t finished, int64_t now, struct event_record *record);

/* What the league must hear of once a change to a bot is on disk. Either id may be 0. */
struct consequences {
    int64_t cancelled;            /* the bot's earlier provisional matches */
    struct event_record launched; /* its new ones */
};

/*
 * Writes the entry, whose change has been noted. If it is active, its version gets provisional
 * matches, until the final.
 */
struct consequences enter_change(struct db *db, const struct config *config,
                                 const struct game *game, const struct entry *entry);

/*
 * If the game is open, brings its house bots up to date. True if they are to play a first
 * tournament, which the caller launches.
 */
bool enter_opening(struct db *db, const struct config *config, const struct game *game, int64_t now,
                   struct event_record *record);

/* Changes to the contest, each made inside a write: new versions, and new events. */
#pragma once

#include "server/config/config.h"
#include "server/store/entries.h"
#include "server/store/events.h"

/* The series of seeds that never changes, and so lets a night reuse the results of the last. */
enum { SERIES_STANDING = 0 };

/* Fails if the game has fewer than two active bots. The caller launches `record`. */
bool enter_tournament(struct db *db, const struct config *config, const struct game *game,
                      enum event_kind kind, int64_t now, struct event_record *record,
                      struct error *error);

/* The same, with the versions that were in play at the round's deadline. */
bool enter_round(struct db *db, const struct config *config, const struct game *game,
                 const struct round *round, int64_t now, struct event_record *record);

/* What the league must hear of once a change to a bot is on disk. Either id may be 0. */
struct consequences {
    int64_t cancelled;            /* the bot's earlier provisional matches */
    struct event_record launched; /* its new ones */
    const struct game *game;      /* NULL if no bot changed */
    char name[NAME_SIZE];
    enum entry_status status;
};

/* Writes the entry. If it is active, its version gets provisional matches, until the final. */
struct consequences enter_change(struct db *db, const struct config *config,
                                 const struct game *game, const struct entry *entry,
                                 int64_t arrived_at);

/* Brings the house bots up to date, or withdraws them. True if any is new to the contest. */
bool enter_house_bots(struct db *db, const struct game *game, bool wanted, int64_t now);

/* What a round needs: which version was in play when, who has more time, and what has been played.
 */
#pragma once

#include "server/config/config.h"
#include "server/store/entries.h"

/* In place of a round's name, for an extension of the close. */
#define ROUND_OF_CLOSE ""

/* Notes that the entry is in play as it is now, or is withdrawn, from that moment. */
void rounds_note_change(struct db *db, const struct entry *entry, int64_t arrived_at);

/*
 * A round's entrants are the versions that were in play at their owners' deadlines, but for the
 * bots that are disqualified now. The house bots are taken as they are now.
 */
int64_t rounds_count_entrants(struct db *db, const struct game *game, const struct round *round);
void rounds_add_entrants(struct db *db, const struct game *game, const struct round *round,
                         int64_t event);

/* With this very deadline, and since its extensions last changed. */
bool rounds_was_played(struct db *db, const struct round *round);
void rounds_set_played(struct db *db, const struct round *round);

/* An `ends_at` of 0 removes the extension. */
void rounds_extend(struct db *db, int64_t account, const char *round, int64_t ends_at);

/* When the last extension ends, or 0. An account of 0 and a round of NULL stand for all. */
int64_t rounds_last_extension(struct db *db, int64_t account, const char *round);

/* Each as {round, ends_at}. */
json_t *rounds_list_extensions(struct db *db, int64_t account);

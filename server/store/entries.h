/* The bots entered in the contest, and their versions. A version's source never changes. */
#pragma once

#include "engine/base/names.h"
#include "engine/game/game.h"
#include "engine/source/source.h"

#include <jansson.h>

struct db;

enum entry_status { ENTRY_ACTIVE, ENTRY_WITHDRAWN, ENTRY_DISQUALIFIED };
enum { ENTRY_REASON_SIZE = 512 };

struct entry {
    int64_t id;
    int64_t account;
    int64_t version; /* the one in play */
    enum entry_status status;
    char name[NAME_SIZE];
    char owner[NAME_SIZE];
    char reason[ENTRY_REASON_SIZE]; /* for its disqualification */
    bool is_left_out;               /* a house bot that the organiser has not chosen */
    bool is_erased;                 /* with its account */
};

const char *entry_status_name(enum entry_status status);

/* Leaves `entry` zeroed if there is none. */
bool entries_find(struct db *db, const struct game *game, const struct name *name,
                  struct entry *entry);

/* A bot with no version yet. The account's submissions under that name become this bot's. */
void entries_add(struct db *db, const struct game *game, const struct name *name, int64_t account);

/* Writes its version, status and reason, and whether it is left out. */
void entries_update(struct db *db, const struct entry *entry);

/* Those that are active. An account of 0 counts everybody's. */
int64_t entries_count(struct db *db, const struct game *game, int64_t account);

/* Each as {id, game, name, owner, version, status, reason}. NULL and 0 stand for all. */
json_t *entries_list(struct db *db, const struct game *game, int64_t account);

/*
 * Whether another bot was disqualified with a source of this shape in play, and then that bot. One
 * that `bot` had entered first does not count, so that a copy's fate never bars its original. `bot`
 * may be 0.
 */
bool entries_find_barred(struct db *db, const struct game *game, const struct digest *shape,
                         int64_t bot, char name[NAME_SIZE]);

/* The number of the bot's version with this source, or 0. */
int64_t entries_find_version(struct db *db, int64_t bot, const struct source *source);
int64_t entries_add_version(struct db *db, int64_t bot, const struct source *source, int64_t now);

void entries_set_note(struct db *db, int64_t bot, int64_t version, const char *note);

/* Each as {version, hash, size, created_at, note}, newest first. */
json_t *entries_list_versions(struct db *db, int64_t bot, bool with_notes);

/*
 * Walks every version but the house's and the erased, from a cursor of 0. Each as {account, game,
 * bot, version, created_at, hash, source, note}, and then NULL.
 */
json_t *entries_next_version(struct db *db, int64_t *cursor);

/* False if there is no such version. Otherwise the caller finishes `source`. */
bool entries_read_source(struct db *db, int64_t bot, int64_t version, struct source *source);

/* The same for what an entrant plays; and only its hash, which is all that a seed needs. */
void entries_read_played(struct db *db, int64_t source_id, struct source *source);
void entries_read_hash(struct db *db, int64_t source_id, struct source *source);

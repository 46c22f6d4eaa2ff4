/* Rounds as they are stored, and who has more time in them. A game's close is its last round. */
#pragma once

#include "server/config/config.h"

struct db;

struct round_record {
    int64_t id;
    char name[ROUND_NAME_SIZE]; /* empty for a close */
    int64_t deadline;           /* 0 for a game that never closes */
    int64_t cut_off;            /* later than that only for a close that was set after its time */
    bool is_settled; /* it has been started since its deadline and extensions last changed */
    bool is_hidden;
    int64_t knockout;
};

static inline bool round_is_close(const struct round_record *round)
{
    return !round->name[0];
}

/*
 * Takes up the schedule, and writes only what has changed. A round in it is the stored one with
 * that name, or else with that deadline. `closes_at` is for the games that have no close of their
 * own.
 */
void rounds_adopt(struct db *db, const struct config *config, int64_t closes_at, int64_t now);

/* Those in the schedule, by deadline, and then the closes of the games that are enabled. */
struct round_list {
    struct round_record items[MOST_ROUNDS + REGISTRY_MAX_GAMES];
    size_t count;
};

void rounds_list(struct db *db, struct round_list *rounds);

/* Each leaves `round` zeroed if there is none. A name is in any letter case. */
bool rounds_read(struct db *db, int64_t id, struct round_record *round);
bool rounds_find(struct db *db, const char *name, struct round_record *round);
bool rounds_find_close(struct db *db, const struct game *game, struct round_record *round);

bool rounds_plays(struct db *db, int64_t id, const struct game *game);

void rounds_settle(struct db *db, int64_t id);

/* An `ends_at` of 0 removes the extension. */
void rounds_extend(struct db *db, int64_t account, int64_t round, int64_t ends_at);

/*
 * When the last extension ends, or 0. An account of 0 stands for all. An extension of any round in
 * the schedule is one of its games' closes too.
 */
int64_t rounds_last_extension(struct db *db, int64_t account, int64_t round);

/* Each as {round, ends_at, games}. Those of closes that end together are one. */
json_t *rounds_list_extensions(struct db *db, int64_t account);

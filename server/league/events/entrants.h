/* An event as the store has it: its setting and its frozen entrants. */
#pragma once

#include "engine/ranking/estimate.h"
#include "engine/ranking/round_robin.h"
#include "server/store/events/results.h"

struct entrants {
    struct event_record record;
    struct setting setting;
    char *engine;
    struct entrant *items; /* in the order of the event's tally, and with no source yet */
    size_t count;
    size_t removed;        /* so many more follow those */
    struct source *hashes; /* see entrants_begin_to_read */
};

/* The caller finishes `entrants`, whether or not this succeeds. */
bool entrants_read(struct entrants *entrants, struct db *db, const struct event_record *record);
void entrants_finish(struct entrants *entrants);

static inline int entrants_seats(const struct entrants *entrants)
{
    return entrants->record.game->seats;
}

static inline bool entrants_are_dealt(const struct entrants *entrants)
{
    struct plan plan = event_plan(&entrants->record);
    return plan_is_dealt(&plan);
}

static inline uint32_t entrants_legs(const struct entrants *entrants)
{
    struct plan plan = event_plan(&entrants->record);
    return plan_legs(&plan, entrants->count);
}

/* A new name for a bot; or if `bot` is 0, for an account. */
struct renaming {
    int64_t bot, account;
    char name[NAME_SIZE];
};

void entrants_rename(struct entrants *entrants, const struct renaming *renaming);

/* NULL if the bot is not in it, or has been removed. */
const struct entrant *entrants_find(const struct entrants *entrants, int64_t bot);

/* The same, but it finds a removed one too. */
const struct entrant *entrants_find_any(const struct entrants *entrants, int64_t bot);

/* The index of the bot whose provisional matches these are, or NO_FOCUS. */
size_t entrants_focus(const struct entrants *entrants);

/* Whether they have one source, and so never meet. */
bool entrants_are_twins(const struct entrant *a, const struct entrant *b);

/* A rival for each entrant, with no record or rating yet. The caller frees its `rivals`. */
struct debut entrants_debut(const struct entrants *entrants);

/* Once they have their sources. */
void entrants_begin(const struct entrants *entrants, struct round_robin *robin);

/* For a round robin that plays nothing, and so needs only their sources' hashes. */
void entrants_begin_to_read(struct entrants *entrants, struct db *db, struct round_robin *robin);

/* Settles each fixture whose result is in the store. */
void entrants_settle_known(const struct entrants *entrants, struct db *db,
                           struct round_robin *robin);

struct pairing entrants_pairing_of(const struct entrants *entrants, const struct round_robin *robin,
                                   const struct fixture *fixture);

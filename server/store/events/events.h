/* Events: tournaments, and the provisional matches of one new version. */
#pragma once

#include "engine/match/setting.h"
#include "engine/ranking/entrant.h"
#include "engine/ranking/plan.h"
#include "engine/ranking/tally.h"
#include "server/config/config.h"
#include "server/store/events/fields.h"

#include <jansson.h>

struct db;

enum event_kind {
    EVENT_OPENING,
    EVENT_NIGHTLY,
    EVENT_PERIODIC,
    EVENT_ROUND,
    EVENT_FORCED,
    EVENT_FINAL,
    EVENT_KNOCKOUT,
    EVENT_PROVISIONAL,
};

enum event_state { EVENT_RUNNING, EVENT_FINISHED, EVENT_CANCELLED };

struct event_record {
    int64_t id; /* 0 for none */
    const struct game *game;
    enum event_kind kind;
    enum event_state state;
    int64_t number;         /* a tournament's public id */
    int64_t focus, account; /* the provisional bot, and its owner */
    int64_t setting;
    int64_t series;         /* events with one series share their seeds, and so their results */
    uint32_t games, sample; /* see plan.h */
    size_t entrant_count;
    size_t removed_count; /* the further entrants that a recount took out */
    double seconds;       /* of CPU that provisional matches had taken, when it was last noted */
    int64_t last_result;  /* the newest that it may count, or 0 for any */
    bool has_roster;      /* the contest had one when this was read */

    /* The rest is only a tournament's. */
    int64_t round; /* its id, or 0 */
    char round_name[ROUND_NAME_SIZE];
    int64_t cut_off;        /* its place in time. A final's is when it was first started */
    int64_t front_at, turn; /* the greatest is on show. A `turn` of 0 takes the next */
    int order;              /* enum ranking_order; or CONFIG_UNSET, until it is ranked */
    bool is_hidden;
    bool is_superseded; /* by a later result of its round */
    bool is_reseeded;   /* it is played again, and not on the same seeds */

    /* And this a knock-out's. It is hidden, and has a round's name, with the one that seeded it. */
    int64_t seeded_by;
    bool is_veiled; /* only the first `ties_shown` are. One that is hidden always is */
    size_t ties_shown;
};

/* Whether any of its results are yet to be revealed. */
static inline bool event_has_secrets(const struct event_record *record)
{
    return record->is_hidden || record->is_veiled;
}

static inline struct plan event_plan(const struct event_record *record)
{
    return (struct plan){record->game, record->games, record->sample, (uint64_t)record->series};
}

static inline uint64_t event_runs(const struct event_record *record)
{
    struct plan plan = event_plan(record);
    return plan_runs(&plan, record->entrant_count, record->focus != 0);
}

/* In SQL: the round of event `v`, or of the one that seeded it. */
#define ITS_ROUND " coalesce(v.round, (SELECT s.round FROM events s WHERE s.id = v.seeded_by)) "

const char *event_kind_name(enum event_kind kind);
const char *event_state_name(enum event_state state);

/* The id of this setting, played by this engine. Nothing is written for one that is known. */
int64_t events_intern_setting(struct db *db, const struct setting *setting);

/* The caller finishes `setting`, and frees `*engine` if it asks for it. */
bool events_read_setting(struct db *db, int64_t id, struct setting *setting, char **engine);

/* So that a season or a host's game outlasts its place in the configuration. */
void events_note_game(struct db *db, const struct setting *setting);

/* Makes every one of those known again, and enrols any that has since been dropped. */
bool events_recall_games(struct db *db, struct error *error);

/* The same rules and limits, played by this engine. After an upgrade that may be another. */
int64_t events_renew_setting(struct db *db, int64_t id);

/* Gives its id. It has no entrants yet. `earlier` is the event that it plays again, or 0. */
int64_t events_insert(struct db *db, const struct event_record *record, int64_t earlier,
                      int64_t now);

/* The same, and it freezes its entrants and completes `record`. */
void events_add(struct db *db, struct event_record *record, const struct field *field, int64_t now);

/* False if it is no longer running. A round's earlier results are then superseded. */
bool events_finish(struct db *db, const struct event_record *record, int order, int64_t now);

/* Each leaves `record` zeroed if there is no such event. */
bool events_find(struct db *db, int64_t id, struct event_record *record);
bool events_find_provisional(struct db *db, int64_t bot, struct event_record *record);

/* {tournament, game, kind, round} */
json_t *events_describe(const struct event_record *record);

/* A ladder takes no knock-out, nothing hidden, and no round, whose versions may be old ones. */
bool events_is_for_ladder(const struct event_record *record);

/* Walks each bot's last finished provisional matches, from those that follow `record`. */
bool events_next_debut(struct db *db, const struct game *game, struct event_record *record);

/* Walks them, oldest first. Start with `record` zeroed. */
bool events_next_running(struct db *db, struct event_record *record);

/* Notes which of its entrants are copies. Call it whenever they have changed. */
void events_find_copies(struct db *db, int64_t id);

int64_t events_count_running(struct db *db, const struct game *game, enum event_kind kind);

/* Stores the record's setting, series and sample. */
void events_change_plan(struct db *db, const struct event_record *record);

void events_cancel(struct db *db, int64_t id);
void events_cancel_provisional(struct db *db, const struct game *game);
void events_set_seconds(struct db *db, int64_t id, double seconds);

/* Always in one order, the removed ones last, and with no source. The caller frees the list. */
struct entrant *events_read_entrants(struct db *db, const struct event_record *record);

/* All that played, in that order, each as {id, name, account, status, version, removed}. */
json_t *events_list_entrants(struct db *db, int64_t id);

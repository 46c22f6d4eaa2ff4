/* A running event: it loads what is known, feeds the pool the rest, ranks, and publishes. */
#pragma once

#include "engine/ranking/bracket.h"
#include "engine/ranking/matchmaker.h"
#include "server/config/config.h"
#include "server/league/events/ranking.h"
#include "server/league/events/recorder.h"
#include "server/league/events/source_cache.h"
#include "server/pool/pool.h"
#include "server/store/store.h"
#include "server/util/threads.h"

enum event_phase {
    PHASE_WAITING, /* to be loaded, or to be loaded again */
    PHASE_LOADING,
    PHASE_PLAYING,
    PHASE_PUBLISHING,
    PHASE_OVER,
};

struct event;

/* One of an event's tasks, as it ends. */
struct played {
    enum task_end end;
    const struct job *job;
    const struct result *result; /* or NULL */
    double expected_seconds;     /* with which it was handed out */
    const char *bots[GAME_MAX_SEATS];
};

/* What all events share, and how they report to their owner. */
struct event_context {
    const struct config *config;
    struct store *store;
    struct recorder *recorder;
    const struct digest *secret;
    struct threads *threads; /* for ranking */
    struct source_cache source_cache;
    struct ladder ladders[REGISTRY_MAX_GAMES];

    /* It has loaded, and is about to hand out tasks. */
    void (*loaded)(struct event *event);
    void (*task_ended)(struct event *event, const struct played *played);
    /* A tournament's board is on disk. The owner may keep `ranking.board`, and starts `sequel`. */
    void (*published)(struct event *event);
    /* Something has changed that may let this or another event move on. It may destroy events. */
    void (*changed)(struct event_context *context);
};

struct event {
    struct link link;
    struct event_context *context;
    struct event_record record;
    enum event_phase phase;
    bool is_cancelled;
    double retry_at; /* after the store has failed */

    struct entrants entrants;
    struct buffer renamings; /* they wait for a review, since a thread may be reading the names */
    struct round_robin robin;
    struct bracket bracket;              /* a knock-out has this, and no round robin */
    struct matchmaker matchmaker;        /* only for provisional matches */
    struct cost *saved_costs;            /* each player's, as the store has it */
    struct list tasks;                   /* in the pool */
    size_t unrecorded;                   /* tasks handed out whose results are not yet on disk */
    bool lacks_tasks, lacks_short_tasks; /* until its next result */
    double seconds, seconds_in_play;     /* of CPU: used, and expected of `tasks` */

    /* See lobby.c. */
    bool is_long;     /* at its last review, provisional matches went on but none was short */
    bool is_yielding; /* it is given no more workers, and goes back to waiting */
    double seconds_at_load;

    double served;   /* see priority.c */
    bool has_warned; /* see forecast.c */

    struct work_item work_item;
    enum ranking_order order; /* a reload changes it, unless that needs points that are not kept */
    struct ranking ranking;
    double loaded_at, ranked_at;
    uint64_t ranked_progress;
    json_t *so_far; /* NULL, or the newcomer's estimate, or a tournament's {rounds, standings} */

    struct event_record sequel; /* the knock-out that was added with its board, if it has an id */
    struct db_task db_task;
};

static inline bool event_is_provisional(const struct event *event)
{
    return event->record.kind == EVENT_PROVISIONAL;
}

static inline bool event_is_knockout(const struct event *event)
{
    return event->record.kind == EVENT_KNOCKOUT;
}

/* People are waiting for these, so no other tournament holds them up. */
static inline bool event_is_urgent(const struct event *event)
{
    return event->record.kind == EVENT_FINAL || event_is_knockout(event);
}

/* In event.c. */

struct event *event_create(struct event_context *context, const struct event_record *record);
void event_destroy(struct event *event);

/* Whether it has nothing under way, and nothing more to do. */
bool event_is_spent(const struct event *event);

void event_load(struct event *event);

/* Ranks what has been played, if that is due. Once all has been, it publishes. Or it yields. */
void event_review(struct event *event);

uint64_t event_done(const struct event *event);
uint64_t event_total(const struct event *event);
uint32_t event_legs(const struct event *event);

/* In event_tasks.c. Only provisional matches are told apart as short. */

/* True unless it is known to have none. */
bool event_may_have_task(const struct event *event, bool is_short);

/* NULL if it turns out to have none. */
struct task *event_next_task(struct event *event, bool is_short);

/* Whether every run that it will play has been, and is on disk. */
bool event_is_played_out(struct event *event);

/* Whether provisional matches go on, but none of them is short. */
bool event_has_only_long_tasks(struct event *event);

/* It hands out no more, and drops its tasks. `pool` may be NULL. */
void event_cancel(struct event *event, struct pool *pool);

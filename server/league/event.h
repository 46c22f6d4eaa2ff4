/* A running event: it loads what is known, feeds the pool the rest, and publishes. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "server/league/entrants.h"
#include "server/pool/pool.h"
#include "server/store/store.h"

enum event_phase {
    PHASE_WAITING, /* behind another event of its game, or of its account */
    PHASE_LOADING,
    PHASE_PLAYING,
    PHASE_PUBLISHING,
    PHASE_OVER,
};

struct event {
    struct link link;
    struct league *league;
    struct event_record record;
    enum event_phase phase;
    bool is_cancelled;
    bool is_exhausted; /* every fixture has been handed out */

    struct entrants entrants;
    struct round_robin robin;
    size_t unrecorded; /* tasks handed out whose results are not yet on disk */
    double served;     /* seconds of workers' time */

    struct db_task db_task;
    struct buffer board;
};

/* One fixture on its way: from the event to the pool, and then to the recorder. */
struct event_task {
    struct task task;
    struct event *event;
    struct fixture fixture;
    struct seed seed;
    struct result result;
};

struct event *event_create(struct league *league, const struct event_record *record);
void event_destroy(struct event *event);

/* Takes the next step that needs no worker: loading, or publishing. league_advance calls it. */
void event_load(struct event *event);
void event_publish_if_complete(struct event *event);

bool event_has_tasks(const struct event *event);

/* Only if it has tasks. NULL if it turns out to have none left. */
struct task *event_next_task(struct event *event);

/* Frees a task whose result is on disk, or is not to be kept. */
void event_task_release(struct event_task *task);

struct pairing event_pairing(const struct event *event, const struct fixture *fixture);
uint64_t event_done(const struct event *event);
uint64_t event_total(const struct event *event);

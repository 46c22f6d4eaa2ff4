/* A running event: it loads what is known, feeds the pool the rest, and publishes. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "server/config/config.h"
#include "server/league/entrants.h"
#include "server/league/recorder.h"
#include "server/pool/pool.h"
#include "server/store/store.h"

enum event_phase {
    PHASE_WAITING, /* behind another event of its game, or of its account */
    PHASE_LOADING,
    PHASE_PLAYING,
    PHASE_PUBLISHING,
    PHASE_OVER,
};

struct event;

/* What all events share, and how they report to their owner. */
struct event_context {
    const struct config *config;
    struct store *store;
    struct recorder *recorder;
    const struct digest *secret;
    struct list source_cache;

    /* It has loaded, and is about to hand out tasks. */
    void (*loaded)(struct event *event);
    /* One of its runs has ended. `run` is NULL if we failed to play it. */
    void (*played)(struct event *event, const struct run *run);
    /* A tournament's board is on disk. The owner may take over `event->board`. */
    void (*published)(struct event *event);
    /* The store failed. The owner should ask the event to load or publish again later. */
    void (*failed)(struct event *event, const struct error *error);
    /* Something has changed that may let this or another event move on. It may destroy events. */
    void (*changed)(struct event_context *context);
};

struct event {
    struct link link;
    struct event_context *context;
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

struct event *event_create(struct event_context *context, const struct event_record *record);
void event_destroy(struct event *event);

/* The two steps that need no worker. */
void event_load(struct event *event);
void event_publish_if_complete(struct event *event);

bool event_has_tasks(const struct event *event);

/* Only if it has tasks. NULL if it turns out to have none left. */
struct task *event_next_task(struct event *event);

uint64_t event_done(const struct event *event);
uint64_t event_total(const struct event *event);

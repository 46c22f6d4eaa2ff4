/* Nightly tournaments, and the close of the contest. */
#pragma once

#include "server/league/enter.h"
#include "server/store/store.h"

/* What one look at the clock has started, and what comes next. */
struct agenda {
    size_t started_count;
    struct event_record started[REGISTRY_MAX_GAMES];
    int64_t next_run;  /* 0 if there will be none */
    int64_t closes_at; /* 0 if the contest has no end */
    bool is_closed;
};

/* Inside a write: starts whatever has fallen due by `now`, however long ago, and only once. */
void schedule_catch_up(struct db *db, const struct config *config, int64_t now,
                       struct agenda *agenda);

/* 0 for never. With idle days, each new version moves it. */
int64_t schedule_closing_time(struct db *db, const struct config *config);

struct schedule {
    /* A tournament has fallen due, and is on disk. */
    void (*launch)(struct schedule *schedule, const struct event_record *record);
    /* The store could not be written. The schedule tries again by itself. */
    void (*failed)(struct schedule *schedule, const struct error *error);
    const struct config *config;
    struct store *store;

    uv_timer_t *timer; /* NULL once stopped */
    struct db_task db_task;
    struct agenda agenda, draft;
};

/* The caller has set the first four members, and zeroed the rest. It catches up at once. */
void schedule_start(struct schedule *schedule, uv_loop_t *loop);
void schedule_stop(struct schedule *schedule);

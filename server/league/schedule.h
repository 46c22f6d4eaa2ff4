/* Nightly tournaments, and the close of the contest. */
#pragma once

#include "server/league/enter.h"
#include "server/store/store.h"

/* What the schedule comes to at one moment. */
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
    struct league *league;
    uv_timer_t *timer; /* NULL once stopped */
    struct db_task db_task;
    struct agenda agenda, draft;
};

/* Catches up at once, and from then on keeps time. */
void schedule_start(struct schedule *schedule, struct league *league);
void schedule_stop(struct schedule *schedule);

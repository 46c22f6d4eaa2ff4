/* What falls due by the clock: openings, nightly and periodic tournaments, rounds and closes. */
#pragma once

#include "server/league/enter.h"
#include "server/store/events/rounds.h"
#include "server/store/store.h"

/* What one look at the clock has started, and what comes next. */
struct agenda {
    size_t cores; /* given: what is started must fit on so many. With none it is left whole */
    size_t started_count;
    struct event_record started[4 * REGISTRY_MAX_GAMES]; /* opening, night, period, round */
    int64_t looked_at;
    int64_t next_run;   /* the next night or period, or 0 */
    int64_t next_night; /* or 0 */
    int64_t next_look;  /* when anything next falls due */
    int64_t closes_at;  /* the schedule's, or 0 */
    struct round_list rounds;
    int64_t rounds_due[MOST_ROUNDS + REGISTRY_MAX_GAMES]; /* each one's, with its extensions */
    struct game_term {
        int64_t closes_at;
        int64_t over_at; /* the same, or when its last extension ends */
        bool is_closed, is_over;
    } games[REGISTRY_MAX_GAMES];
    bool is_closed;  /* every game that is enabled */
    bool is_waiting; /* for submissions that arrived before a tournament fell due */
};

/*
 * Inside a write: starts whatever has fallen due by `now`, however long ago, and only once. But a
 * tournament first waits for the submissions that arrived before its time. The store has all those
 * that arrived before `stored_until`. `agenda` is that of the last look, or zeroed.
 */
void schedule_catch_up(struct db *db, const struct config *config, int64_t now,
                       int64_t stored_until, struct agenda *agenda);

struct schedule {
    /* The agenda is new, and the tournaments that it has started are on disk. */
    void (*caught_up)(struct schedule *schedule);
    /* The store could not be written. The schedule tries again by itself. */
    void (*failed)(struct schedule *schedule, const struct error *error);
    size_t (*count_cores)(struct schedule *schedule);
    const struct config *config;
    struct store *store;

    uv_timer_t *timer; /* NULL once stopped */
    struct db_task db_task;
    struct agenda agenda, draft;
    int64_t now, stored_until; /* for the database task */
    bool is_woken;             /* since that task was sent */

    /* Kept by whoever takes requests: when the oldest that is yet to be stored arrived, or 0. */
    int64_t oldest_arrival;
};

/* The caller has set the first five members, and zeroed the rest. It catches up at once. */
void schedule_start(struct schedule *schedule, uv_loop_t *loop);
void schedule_stop(struct schedule *schedule);

/* Looks at the clock now, in case it has been set forward, or a deadline has moved. */
void schedule_wake(struct schedule *schedule);

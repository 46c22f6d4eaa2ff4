/*
 * Writes results to the store in batches, and keeps them in memory while it cannot. After any write
 * has found the disk full, it retries every second, even with no results, to notice the recovery.
 */
#pragma once

#include "server/store/costs.h"
#include "server/store/events/results.h"
#include "server/store/store.h"

/* A result on its way to the disk. Its owner keeps it alive until `release`. */
struct pending_result {
    struct link link;
    struct pairing pairing;
    uint32_t leg;
    struct buffer result; /* encoded, which leaves out the seats that the game lacks */
    /* News to be saved with it. Each is zero if there is none. */
    struct cost costs[GAME_MAX_SEATS];
    double event_seconds;
    /* It is on disk, or the server is stopping without it. */
    void (*release)(struct pending_result *pending);
};

struct recorder {
    /* After each attempt to write. */
    void (*wrote)(struct recorder *recorder);
    struct store *store;
    const struct config *config;

    uv_timer_t *timer;            /* NULL once stopped */
    struct list waiting, writing; /* of pending results */
    size_t bytes;
    bool is_writing, is_failing;
    bool must_fit;               /* the recordings may take more than `retention_mb` */
    bool is_probing, has_fitted; /* to and from the database task */
    struct store_watcher watcher;
    struct db_task db_task;
};

/* The caller has set the first three members, and zeroed the rest. */
void recorder_start(struct recorder *recorder, uv_loop_t *loop);

/* Drops the recordings that the configuration has no room for. */
void recorder_fit(struct recorder *recorder);

/* Tries once more to write what it holds. The loop must run for that to happen. */
void recorder_stop(struct recorder *recorder);

/* A result waits briefly to share a commit with others, unless it `is_urgent`. */
void recorder_add(struct recorder *recorder, struct pending_result *pending, bool is_urgent);

/* True while no more should be played. */
bool recorder_is_full(const struct recorder *recorder);

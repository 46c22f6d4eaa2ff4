/*
 * Writes results to the store in batches, and holds on to them for as long as it cannot. Once any
 * write has found the disk full it keeps trying, with results or without, to learn of the recovery.
 */
#pragma once

#include "server/league/event.h"

struct recorder {
    struct league *league;
    uv_timer_t *timer;            /* NULL once stopped */
    struct list waiting, writing; /* of tasks */
    size_t bytes;
    bool is_writing, is_failing;
    struct store_watcher watcher;
    struct db_task db_task;
};

void recorder_init(struct recorder *recorder, struct league *league);

/* Tries once more to write what it holds. The loop must run for that to happen. */
void recorder_stop(struct recorder *recorder);

/* Takes over the task, and releases it once its result is on disk. */
void recorder_add(struct recorder *recorder, struct event_task *task);

/* True while no more should be played. */
bool recorder_is_full(const struct recorder *recorder);

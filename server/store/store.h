/*
 * The data folder. Its database is used only off the loop, by database tasks: writes run one at a
 * time in the order asked, and reads run beside them.
 */
#pragma once

#include "engine/base/error.h"
#include "server/util/list.h"

#include <uv.h>

#define STORE_DATABASE "koth.db"
#define STORE_BACKUPS "backups"

struct db;

/* Reads wait in three queues, so that a flood of one kind holds up no other. */
enum read_queue {
    READ_USUAL,
    READ_BRIEF, /* what a submission waits for, such as its token being checked */
    READ_SLOW,  /* such as preparing a film */
    READ_QUEUE_COUNT,
};

struct db_task {
    /* On another thread, in a transaction, which is kept only if this is true. */
    bool (*work)(struct db_task *db_task, struct db *db, struct error *error);

    /* Then on the loop. `error` is NULL if the work succeeded and, for a write, is on disk. */
    void (*done)(struct db_task *db_task, const struct error *error);

    enum read_queue queue;
    bool is_dry_run; /* a write that is never kept */
    bool is_waiting_read;
    struct link link;
};

/* Hears on the loop of each write that the disk refuses, before that database task does. */
struct store_watcher {
    void (*on_full)(struct store_watcher *watcher, const struct error *error);
};

struct store;

/* Makes the folder if need be, takes its lock, and brings the database up to date. */
struct store *store_open(uv_loop_t *loop, const char *folder, struct error *error);

/* Once the loop has run out of database tasks. Takes NULL. */
void store_close(struct store *store);

void store_watch(struct store *store, struct store_watcher *watcher);

void store_read(struct store *store, struct db_task *db_task);
void store_write(struct store *store, struct db_task *db_task);

/* Takes back a read that has not begun, and then no `done` follows. False for any other task. */
bool store_withdraw(struct store *store, struct db_task *db_task);

/* For changing what database tasks read, such as the configuration. */
struct store_pause {
    void (*run)(struct store_pause *pause); /* on the loop, once no task is under way */
};

/* No task starts until `pause` has run. It takes the place of any that is waiting. */
void store_pause(struct store *store, struct store_pause *pause);

/* For start-up, before any database task: does the work of a write at once, on this thread. */
bool store_write_now(struct store *store, struct db_task *db_task, struct error *error);

/* From the `done` of a write: whether all that has been erased has left the disk. */
bool store_is_purged(const struct store *store);

/* From the work of a read: writes a consistent copy of the database into an empty folder. */
bool store_copy(struct db *db, const char *folder, struct error *error);

/*
 * The data folder. Its database is used only off the loop, by database tasks: writes run one at a
 * time in the order asked, and reads run beside them.
 */
#pragma once

#include "engine/base/error.h"
#include "server/util/list.h"

#include <uv.h>

#define STORE_DATABASE "koth.db"

struct db;

struct db_task {
    /* On another thread, in a transaction, which is kept only if this is true. */
    bool (*work)(struct db_task *db_task, struct db *db, struct error *error);

    /* Then on the loop. `error` is NULL if the work succeeded and, for a write, is on disk. */
    void (*done)(struct db_task *db_task, const struct error *error);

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

/* For start-up, before any database task: does the work of a write at once, on this thread. */
bool store_write_now(struct store *store, struct db_task *db_task, struct error *error);

/* From the work of a read: writes a consistent copy of the database to a new file. */
bool store_copy(struct db *db, const char *path, struct error *error);

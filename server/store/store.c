#include "server/store/store.h"

#include "server/store/schema.h"
#include "server/util/draft.h"
#include "server/util/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* The writer, and a reader for each queue: as many as libuv has threads. */
enum { WRITER, FIRST_READER, LANE_COUNT = FIRST_READER + READ_QUEUE_COUNT };

/* A connection, and the database task it is running. */
struct lane {
    struct store *store;
    struct db db;
    struct list *queue;
    struct db_task *db_task;
    uv_work_t request;
    bool succeeded;
    struct error error;
};

struct store {
    uv_loop_t *loop;
    int lock;
    struct list reads[READ_QUEUE_COUNT], writes;
    struct store_pause *pause;
    struct store_watcher *watcher;
    struct lane lanes[LANE_COUNT];
};

static bool take_lock(struct store *store, const char *folder, struct error *error)
{
    store->lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (store->lock >= 0 && flock(store->lock, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno == EWOULDBLOCK)
        return FAIL(error,
                    "another koth server is using the data folder %s; stop it, or give this "
                    "one a folder of its own with --data",
                    folder);
    return FAIL(error, "cannot lock the data folder %s: %s", folder, strerror(errno));
}

/* The database holds the secret and every source. SQLite gives its other files the same mode. */
static bool create_private(const char *path, struct error *error)
{
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    return (descriptor >= 0 && close(descriptor) == 0) ||
           FAIL(error, "cannot open %s: %s", path, strerror(errno));
}

static bool check_format(const char *path, struct error *error)
{
    struct db db;
    bool is_known = db_open_to_peek(&db, path, error) &&
                    (schema_check(&db, error) || FAILED_AT(error, "%s", path));
    db_close(&db);
    return is_known;
}

static bool open_lanes(struct store *store, const char *path, struct error *error)
{
    for (int i = 0; i < LANE_COUNT; i++) {
        struct lane *lane = &store->lanes[i];
        lane->store = store;
        lane->queue = i == WRITER ? &store->writes : &store->reads[i - FIRST_READER];
        if (!db_open(&lane->db, path, i == WRITER, error))
            return false;
        if (i == WRITER && !schema_migrate(&lane->db, error))
            return FAILED_AT(error, "%s", path);
    }
    /* Reading needs the log's index, and a disk that has filled has no room for a new one. */
    sqlite3_file_control(store->lanes[WRITER].db.handle, "main", SQLITE_FCNTL_PERSIST_WAL,
                         &(int){true});
    return true;
}

struct store *store_open(uv_loop_t *loop, const char *folder, struct error *error)
{
    struct store *store = memory_zeroed(1, sizeof *store);
    store->loop = loop;
    store->lock = -1;
    char *path = string_format("%s/" STORE_DATABASE, folder);
    bool opened = folder_create(folder, 0700, error) && take_lock(store, folder, error) &&
                  create_private(path, error) && check_format(path, error) &&
                  open_lanes(store, path, error);
    char *backups = string_format("%s/" STORE_BACKUPS, folder);
    draft_sweep(backups);
    free(backups);
    free(path);
    if (opened)
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    /* The writer goes last, so that it can fold the write-ahead log into the database. */
    for (int i = LANE_COUNT; i-- > 0;)
        db_close(&store->lanes[i].db);
    if (store->lock >= 0)
        close(store->lock);
    free(store);
}

void store_watch(struct store *store, struct store_watcher *watcher)
{
    store->watcher = watcher;
}

static void tell_watcher(struct store *store, const struct error *error)
{
    if (store->watcher && error->code && strcmp(error->code, "storage_full") == 0)
        store->watcher->on_full(store->watcher, error);
}

static bool transact(struct lane *lane, struct db_task *db_task, struct error *error)
{
    db_begin(&lane->db, lane == &lane->store->lanes[WRITER]);
    bool has_worked = db_task->work(db_task, &lane->db, error);
    if (has_worked && db_task->is_dry_run)
        db_script(&lane->db, "ROLLBACK");
    return db_end(&lane->db, has_worked, error);
}

static void work(uv_work_t *request)
{
    struct lane *lane = CONTAINER_OF(request, struct lane, request);
    lane->succeeded = transact(lane, lane->db_task, &lane->error);
}

static void dispatch(struct store *store);

static void on_worked(uv_work_t *request, int status)
{
    struct lane *lane = CONTAINER_OF(request, struct lane, request);
    if (!lane->succeeded && lane == &lane->store->lanes[WRITER])
        tell_watcher(lane->store, &lane->error);
    lane->db_task->done(lane->db_task, lane->succeeded ? NULL : &lane->error);
    lane->db_task = NULL;
    dispatch(lane->store);
}

/* The reader of slow tasks helps with the usual ones while it has none of its own. */
static struct db_task *take_task(struct lane *lane)
{
    struct list *reads = lane->store->reads;
    bool helps = lane->queue == &reads[READ_SLOW] && lane->queue->count == 0;
    struct db_task *db_task = LIST_POP(helps ? &reads[READ_USUAL] : lane->queue, struct db_task);
    if (db_task)
        db_task->is_waiting_read = false;
    return db_task;
}

static bool is_idle(const struct store *store)
{
    for (const struct lane *lane = store->lanes; lane < store->lanes + LANE_COUNT; lane++)
        if (lane->db_task)
            return false;
    return true;
}

static void dispatch(struct store *store)
{
    struct store_pause *pause = store->pause;
    if (pause && !is_idle(store))
        return;
    store->pause = NULL;
    if (pause)
        pause->run(pause);
    for (struct lane *lane = store->lanes; lane < store->lanes + LANE_COUNT; lane++)
        if (!lane->db_task && (lane->db_task = take_task(lane)))
            uv_queue_work(store->loop, &lane->request, work, on_worked);
}

void store_read(struct store *store, struct db_task *db_task)
{
    db_task->is_waiting_read = true;
    list_append(&store->reads[db_task->queue], &db_task->link);
    dispatch(store);
}

bool store_withdraw(struct store *store, struct db_task *db_task)
{
    if (!db_task->is_waiting_read)
        return false;
    db_task->is_waiting_read = false;
    list_remove(&store->reads[db_task->queue], &db_task->link);
    return true;
}

void store_pause(struct store *store, struct store_pause *pause)
{
    store->pause = pause;
    dispatch(store);
}

void store_write(struct store *store, struct db_task *db_task)
{
    list_append(&store->writes, &db_task->link);
    dispatch(store);
}

bool store_write_now(struct store *store, struct db_task *db_task, struct error *error)
{
    bool saved = transact(&store->lanes[WRITER], db_task, error);
    if (!saved)
        tell_watcher(store, error);
    return saved;
}

bool store_is_purged(const struct store *store)
{
    return store->lanes[WRITER].db.purge_patience_ms == 0;
}

bool store_copy(struct db *db, const char *folder, struct error *error)
{
    char *path = string_format("%s/" STORE_DATABASE, folder);
    struct db copy = {0};
    bool copied = create_private(path, error) && db_open(&copy, path, true, error);
    if (copied) {
        sqlite3_backup *backup = sqlite3_backup_init(copy.handle, "main", db->handle, "main");
        int status = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy.handle);
        sqlite3_backup_finish(backup);
        copied = status == SQLITE_DONE ||
                 FAIL(error, "cannot write the backup: %s", sqlite3_errstr(status));
    }
    db_close(&copy);
    free(path);
    return copied;
}

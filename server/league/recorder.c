#include "server/league/recorder.h"

#include "server/league/league.h"
#include "server/store/metadata.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

enum {
    GATHER_MS = 100, /* a commit costs a flush of the disk, so results wait for company */
    RETRY_MS = 1000,
    MOST_BYTES = 16 << 20,
};

static struct event_task *event_task_of(struct task *task)
{
    return CONTAINER_OF(task, struct event_task, task);
}

static size_t size_of(const struct event_task *task)
{
    size_t size = sizeof *task + task->result.run.actions.capacity;
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        size += report_bulk(&task->result.reports[seat]);
    return size;
}

static bool write_batch(struct db_task *db_task, struct db *db, struct error *error)
{
    struct recorder *recorder = CONTAINER_OF(db_task, struct recorder, db_task);
    int64_t added = 0;
    LIST_EACH (struct task, played, &recorder->writing) {
        const struct event_task *task = event_task_of(played);
        struct pairing pairing = event_pairing(task->event, &task->fixture);
        added += results_add(db, &pairing, task->fixture.round, &task->result);
    }
    results_retain(db, added, recorder->league->config->retention_mb << 20);
    if (recorder->writing.count == 0) /* SQLite need not write what has not changed */
        metadata_set(db, METADATA_DISK_PROBES, metadata_get(db, METADATA_DISK_PROBES) + 1);
    return true;
}

static void release_all(struct recorder *recorder, struct list *tasks)
{
    for (struct task *task; (task = LIST_POP(tasks, struct task));) {
        recorder->bytes -= size_of(event_task_of(task));
        event_task_release(event_task_of(task));
    }
}

static void flush(struct recorder *recorder);

static void on_timer(uv_timer_t *timer)
{
    flush(timer->data);
}

static void flush_after(struct recorder *recorder, uint64_t delay_ms)
{
    if (!recorder->timer)
        flush(recorder);
    else if (!uv_is_active((uv_handle_t *)recorder->timer))
        uv_timer_start(recorder->timer, on_timer, delay_ms, 0);
}

static void note_health(struct recorder *recorder, const struct error *error)
{
    if (recorder->is_failing != (error != NULL))
        journal(error ? "storage-failing" : "storage-recovered", "%s",
                error ? error->message : "results are saved again");
    recorder->is_failing = error != NULL;
    if (error && recorder->timer)
        flush_after(recorder, RETRY_MS);
}

static void on_full(struct store_watcher *watcher, const struct error *error)
{
    note_health(CONTAINER_OF(watcher, struct recorder, watcher), error);
}

static void on_written(struct db_task *db_task, const struct error *error)
{
    struct recorder *recorder = CONTAINER_OF(db_task, struct recorder, db_task);
    recorder->is_writing = false;
    note_health(recorder, error);

    /* What a stopping server cannot save, the next one plays again. */
    if (!error || !recorder->timer)
        release_all(recorder, &recorder->writing);
    list_take_all(&recorder->waiting, &recorder->writing);
    if (recorder->waiting.count > 0)
        flush_after(recorder, GATHER_MS);
    league_advance(recorder->league);
}

static void flush(struct recorder *recorder)
{
    if (recorder->is_writing || (recorder->waiting.count == 0 && !recorder->is_failing))
        return;
    recorder->is_writing = true;
    recorder->writing = recorder->waiting;
    recorder->waiting = (struct list){0};
    recorder->db_task = (struct db_task){.work = write_batch, .done = on_written};
    store_write(recorder->league->store, &recorder->db_task);
}

void recorder_init(struct recorder *recorder, struct league *league)
{
    *recorder = (struct recorder){
        .league = league,
        .timer = loop_timer(league->loop, recorder),
        .watcher = {on_full},
    };
    store_watch(league->store, &recorder->watcher);
}

void recorder_stop(struct recorder *recorder)
{
    loop_release(recorder->timer);
    recorder->timer = NULL;
    flush(recorder);
}

void recorder_add(struct recorder *recorder, struct event_task *task)
{
    const struct round_robin *robin = &task->event->robin;
    list_append(&recorder->waiting, &task->task.link);
    recorder->bytes += size_of(task);
    flush_after(recorder, GATHER_MS);
    if (robin->done == robin->total && !recorder->is_failing)
        flush(recorder); /* somebody may be waiting for this last one */
}

bool recorder_is_full(const struct recorder *recorder)
{
    return recorder->is_failing || recorder->bytes > MOST_BYTES;
}

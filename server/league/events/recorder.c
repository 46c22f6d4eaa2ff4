#include "server/league/events/recorder.h"

#include "server/store/events/retention.h"
#include "server/store/metadata.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

enum {
    GATHER_MS = 100, /* a commit costs a flush of the disk, so results share one */
    RETRY_MS = 1000,
    MOST_BYTES = 16 << 20,
};

static size_t size_of(const struct pending_result *pending)
{
    return sizeof *pending + pending->result.capacity;
}

static int64_t write_result(struct db *db, const struct pending_result *pending)
{
    struct result result;
    struct wire in = wire_open(pending->result.data, pending->result.size);
    result_decode(&result, pending->pairing.event->game, &in);
    REQUIRE(wire_done(&in));
    int64_t size = results_add(db, &pending->pairing, pending->leg, &result);
    result_finish(&result);
    return size;
}

static void write_news(struct db *db, const struct pending_result *pending)
{
    const struct pairing *pairing = &pending->pairing;
    for (int seat = 0; seat < pairing->event->game->seats; seat++)
        if (pending->costs[seat].runs > 0)
            costs_write(db, pairing->event->game, pairing->source_ids[seat], pending->costs[seat]);
    if (pending->event_seconds > 0)
        events_set_seconds(db, pairing->event->id, pending->event_seconds);
}

static bool write_batch(struct db_task *db_task, struct db *db, struct error *error)
{
    struct recorder *recorder = CONTAINER_OF(db_task, struct recorder, db_task);
    int64_t added = 0;
    LIST_EACH (struct pending_result, pending, &recorder->writing) {
        added += write_result(db, pending);
        write_news(db, pending);
    }
    recorder->has_fitted = retention_fit(db, added, recorder->config->retention_mb << 20);
    if (recorder->is_probing) /* SQLite would skip a write that changes nothing */
        metadata_set(db, METADATA_DISK_PROBES, metadata_get(db, METADATA_DISK_PROBES) + 1);
    return true;
}

static void release_all(struct recorder *recorder, struct list *results)
{
    for (struct pending_result *pending; (pending = LIST_POP(results, struct pending_result));) {
        recorder->bytes -= size_of(pending);
        pending->release(pending);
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

    /* If a stopping server cannot save them, the next server plays those runs again. */
    if (!error || !recorder->timer)
        release_all(recorder, &recorder->writing);
    list_take_all(&recorder->waiting, &recorder->writing);
    recorder->must_fit |= !error && !recorder->has_fitted && recorder->timer;
    if (recorder->waiting.count > 0 || recorder->must_fit)
        flush_after(recorder, GATHER_MS);
    recorder->wrote(recorder);
}

static void flush(struct recorder *recorder)
{
    if (recorder->is_writing ||
        (recorder->waiting.count == 0 && !recorder->is_failing && !recorder->must_fit))
        return;
    recorder->must_fit = false;
    recorder->is_probing = recorder->is_failing;
    recorder->is_writing = true;
    recorder->writing = recorder->waiting;
    recorder->waiting = (struct list){0};
    recorder->db_task = (struct db_task){.work = write_batch, .done = on_written};
    store_write(recorder->store, &recorder->db_task);
}

void recorder_start(struct recorder *recorder, uv_loop_t *loop)
{
    recorder->timer = loop_timer(loop, recorder);
    recorder->watcher.on_full = on_full;
    store_watch(recorder->store, &recorder->watcher);
    recorder_fit(recorder);
}

void recorder_fit(struct recorder *recorder)
{
    recorder->must_fit = true;
    flush_after(recorder, 0);
}

void recorder_stop(struct recorder *recorder)
{
    loop_release(recorder->timer);
    recorder->timer = NULL;
    flush(recorder);
}

void recorder_add(struct recorder *recorder, struct pending_result *pending, bool is_urgent)
{
    list_append(&recorder->waiting, &pending->link);
    recorder->bytes += size_of(pending);
    flush_after(recorder, GATHER_MS);
    if (is_urgent && !recorder->is_failing)
        flush(recorder);
}

bool recorder_is_full(const struct recorder *recorder)
{
    return recorder->is_failing || recorder->bytes > MOST_BYTES;
}

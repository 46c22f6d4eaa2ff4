#include "server/net/metrics.h"

#include "server/net/front.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <math.h>

#define WINDOW_NANOSECONDS UINT64_C(30000000000)

static void on_turn(uv_prepare_t *handle)
{
    struct loop_watch *watch = handle->data;
    uint64_t now = uv_hrtime();
    uint64_t idle = uv_metrics_idle_time(handle->loop);
    double busy = ((double)(now - watch->last_turn) - (double)(idle - watch->last_idle)) / 1e9;
    if (now / WINDOW_NANOSECONDS != watch->window) {
        watch->window = now / WINDOW_NANOSECONDS;
        watch->recent[1] = watch->recent[0];
        watch->recent[0] = 0;
    }
    watch->recent[0] = fmax(watch->recent[0], busy);
    watch->longest = fmax(watch->longest, busy);
    watch->last_turn = now;
    watch->last_idle = idle;
}

void loop_watch_start(struct loop_watch *watch, uv_loop_t *loop)
{
    *watch = (struct loop_watch){memory_zeroed(1, sizeof *watch->handle), .last_turn = uv_hrtime()};
    uv_loop_configure(loop, UV_METRICS_IDLE_TIME);
    uv_prepare_init(loop, watch->handle);
    watch->handle->data = watch;
    uv_prepare_start(watch->handle, on_turn);
}

void loop_watch_stop(struct loop_watch *watch)
{
    loop_release(watch->handle);
    watch->handle = NULL;
}

static void declare(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_format(out, "# HELP koth_%s %s\n# TYPE koth_%s %s\n", name, help, name, type);
}

static void write_single(struct buffer *out, const char *name, const char *type, const char *help,
                         double value)
{
    declare(out, name, type, help);
    buffer_format(out, "koth_%s %.15g\n", name, value);
}

static void write_games(const struct league *league, struct buffer *out)
{
    declare(out, "matches_total", "counter", "Runs played for tournaments and provisional ranks.");
    for (size_t i = 0; i < registry_count(); i++)
        buffer_format(out, "koth_matches_total{game=\"%s\"} %" PRIu64 "\n", registry_game(i)->name,
                      league->games[i].runs);
    declare(out, "forfeits_total", "counter", "Forfeits in those runs.");
    for (size_t i = 0; i < registry_count(); i++)
        for (int cause = FORFEIT_NONE + 1; cause < FORFEIT_COUNT; cause++)
            buffer_format(out, "koth_forfeits_total{game=\"%s\",cause=\"%s\"} %" PRIu64 "\n",
                          registry_game(i)->name, forfeit_code(cause),
                          league->games[i].forfeits[cause]);
}

static void write_queues(const struct league *league, struct buffer *out)
{
    uint64_t left[2] = {0};
    LIST_EACH (struct event, event, &league->events)
        if (!event->is_cancelled)
            left[event->record.kind == EVENT_PROVISIONAL] += event_total(event) - event_done(event);
    declare(out, "queue_depth", "gauge", "Runs still to be played.");
    buffer_format(out, "koth_queue_depth{queue=\"tournament\"} %" PRIu64 "\n", left[0]);
    buffer_format(out, "koth_queue_depth{queue=\"provisional\"} %" PRIu64 "\n", left[1]);
    buffer_format(out, "koth_queue_depth{queue=\"trial\"} %zu\n", intake_count(&league->intake));
}

static void write_per_worker(const json_t *workers, const char *key, const char *name,
                             const char *type, const char *help, struct buffer *out)
{
    size_t index;
    const json_t *worker;
    declare(out, name, type, help);
    json_array_foreach (workers, index, worker) {
        /* For one line of clean text, JSON's escapes are Prometheus's too. */
        buffer_format(out, "koth_%s{worker=", name);
        json_write(json_object_get(worker, "name"), out);
        buffer_format(out, ",id=\"%s\"} %.15g\n", json_get_text(worker, "id"),
                      json_get_number(worker, key));
    }
}

static void write_remote(const json_t *remote, struct buffer *out)
{
    const json_t *workers = json_object_get(remote, "workers");
    write_single(out, "broker_connected", "gauge", "1 while the broker can be used.",
                 json_get_flag(remote, "connected"));
    write_single(out, "remote_batches", "gauge", "Batches sent out and not yet settled.",
                 json_get_number(remote, "batches"));
    write_single(out, "remote_audits_total", "counter",
                 "Remote results that were played again here.", json_get_number(remote, "audits"));
    write_single(out, "remote_disagreements_total", "counter", "Failed checks and audits.",
                 json_get_number(remote, "disagreements"));
    write_per_worker(workers, "runs", "remote_worker_runs_total", "counter",
                     "Runs taken from a remote worker.", out);
    write_per_worker(workers, "rate", "remote_worker_rate", "gauge",
                     "Its runs a second, over the last minute.", out);
}

void metrics_write(struct front *front, struct buffer *out)
{
    const struct league *league = front->api.league;
    const struct loop_watch *watch = &front->loop_watch;
    write_queues(league, out);
    write_games(league, out);
    write_single(out, "voided_total", "counter",
                 "Runs that could not be played, through no bot's fault.", (double)league->voided);
    write_single(out, "worker_restarts_total", "counter",
                 "Workers that ended without being told to.",
                 (double)(pool_restarts(league->pool) + pool_restarts(league->intake.trials.pool) +
                          pool_restarts(league->intake.whole_trials.pool) +
                          pool_restarts(front->api.tries.pool) +
                          pool_restarts(front->api.films.queue.pool)));
    write_single(out, "loop_delay_seconds", "gauge",
                 "The longest turn of the event loop in the last 30 to 60 s.",
                 fmax(watch->recent[0], watch->recent[1]));
    write_single(out, "loop_delay_max_seconds", "gauge",
                 "The longest turn of the event loop since the start.", watch->longest);
    write_single(out, "connections", "gauge", "Open TCP and HTTP connections.",
                 (double)front->gate.admitted);
    write_single(out, "in_flight_bytes", "gauge",
                 "Memory for requests, replies, and kept films and pairs.",
                 (double)front->api.budget.used);
    write_single(out, "films_total", "counter", "Runs that have been filmed.",
                 (double)front->api.films.made);
    write_single(out, "storage_failing", "gauge", "1 while results cannot be saved.",
                 league->recorder.is_failing);

    json_t *status = json_object();
    league->pool->describe(league->pool, status);
    if (json_has(status, "remote"))
        write_remote(json_object_get(status, "remote"), out);
    json_decref(status);
}

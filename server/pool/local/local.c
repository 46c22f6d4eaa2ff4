#include "server/pool/local/local.h"

#include "server/util/loop.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

enum {
    BATCH_SIZE = 4, /* quick jobs are sent ahead, so that a worker never waits for its parent */
    MOST_LOST_WORKERS = 3,
    MOST_FALSE_STARTS = 3,
    REST_MS = 1000,
    PULSE_CHECK_MS = 10000,
    /* A worker with work and no pulse for this many watchdog periods, and a minute, is stuck. */
    STUCK_WATCHDOGS = 10,
    STUCK_GRACE_MS = 60000,
};

/* A worker whose task has taken this long may not be free soon. */
static const double HELD_UP_SECONDS = 0.1;

struct worker_slot {
    struct local *local;
    struct worker *worker; /* NULL until there is work for it */
    struct list tasks;     /* the first is being played */
    double first_started;
    bool last_was_quick;
    bool is_retiring; /* the worker has sent its last result, and is about to exit */
    uint32_t pulse;
    int64_t still_ms;
};

struct local {
    struct pool pool;
    uv_loop_t *loop;
    struct local_options options;
    struct feed *feed;
    struct worker_slot *slots; /* `options.size` of them, and then a spare for each if need be */
    size_t slot_count;
    struct list retries;
    uv_timer_t *filler, *second_look, *pulse_check;
    int false_starts;
    uint64_t restarts;
};

static void fill(uv_timer_t *timer);

static void wake(struct pool *pool)
{
    struct local *local = CONTAINER_OF(pool, struct local, pool);
    if (!uv_is_active((uv_handle_t *)local->filler))
        uv_timer_start(local->filler, fill, 0, 0);
}

static void rest_after_trouble(struct local *local, const char *message)
{
    uv_timer_start(local->filler, fill, REST_MS, 0);
    local->feed->trouble(local->feed, message);
}

static bool on_message(void *owner, struct message *message)
{
    struct worker_slot *slot = owner;
    struct task *task = LIST_FIRST(&slot->tasks, struct task);
    if (!task || message->kind != MESSAGE_RESULT)
        return false;
    struct result result;
    job_decode_reply(&task->job, &result, &message->body);
    bool is_sound = wire_done(&message->body);
    if (is_sound) {
        slot->first_started = loop_seconds();
        slot->last_was_quick = result.seconds < LOCAL_QUICK_SECONDS;
        slot->is_retiring = result_depends_on_machine(&result);
        list_pop(&slot->tasks);
        wake(&slot->local->pool);
        bool is_void = task->job.kind == JOB_PLAY && result.flaw.size > 0;
        task->done(task, is_void ? TASK_FAILED : TASK_PLAYED, &result);
    }
    result_finish(&result);
    return is_sound;
}

/*
 * A bot is blamed only when it crashes two workers at the same moment, as a job that is a pure
 * function would. Returns whether the task should be played again.
 */
static bool assign_blame(struct task *task, const struct worker_end *end)
{
    if (end->crashed && end->moment != MOMENT_NEVER) {
        if (task->suspected_at[end->seat] == end->moment &&
            task->job.crashes_at[end->seat] == MOMENT_NEVER) {
            task->job.crashes_at[end->seat] = end->moment;
            task->lost_workers = 0;
            return true;
        }
        task->suspected_at[end->seat] = end->moment;
    }
    return ++task->lost_workers < MOST_LOST_WORKERS;
}

/* For a slot whose worker has gone. Its tasks are played again. */
static void clear_slot(struct worker_slot *slot)
{
    list_take_all(&slot->local->retries, &slot->tasks);
    *slot = (struct worker_slot){.local = slot->local};
}

static void on_ended(void *owner, const struct worker_end *end)
{
    struct worker_slot *slot = owner;
    struct local *local = slot->local;
    struct task *playing = LIST_FIRST(&slot->tasks, struct task);
    bool gave_up = playing && end->was_ready && !slot->is_retiring && !assign_blame(playing, end);
    if (gave_up)
        list_pop(&slot->tasks);
    clear_slot(slot);
    local->restarts++;
    local->false_starts = end->was_ready ? 0 : local->false_starts + 1;

    wake(&local->pool);
    if (end->complaint || local->false_starts >= MOST_FALSE_STARTS)
        rest_after_trouble(local, end->complaint ? end->complaint : "workers die as they start");
    if (gave_up)
        playing->done(playing, TASK_FAILED, NULL);
}

static bool is_spare(const struct worker_slot *slot)
{
    return slot >= slot->local->slots + slot->local->options.size;
}

static bool has_played_for(const struct worker_slot *slot, double seconds)
{
    return slot->tasks.count > 0 && loop_seconds() - slot->first_started > seconds;
}

static struct task *take_task(struct local *local, const struct worker_slot *slot)
{
    LIST_EACH (struct task, task, &local->retries) {
        if (!is_spare(slot) || task->expected_seconds <= POOL_SHORT_SECONDS) {
            list_remove(&local->retries, &task->link);
            return task;
        }
    }
    return is_spare(slot) ? local->feed->next_short(local->feed) : local->feed->next(local->feed);
}

/* False if there is no task, or no worker can be had for it. */
static bool give_task(struct local *local, struct worker_slot *slot)
{
    static const struct worker_events events = {on_message, on_ended};
    struct task *task = take_task(local, slot);
    if (!task)
        return false;
    struct error error;
    if (!slot->worker)
        slot->worker = worker_start(local->loop, local->options.worker, &events, slot, &error);
    if (!slot->worker) {
        list_append(&local->retries, &task->link);
        rest_after_trouble(local, error.message);
        return false;
    }
    if (slot->tasks.count == 0)
        slot->first_started = loop_seconds();
    list_append(&slot->tasks, &task->link);

    worker_send_job(slot->worker, &task->job);
    return true;
}

/* A task is queued only behind quick ones. A spare plays only while its own worker is held up. */
static bool has_room(const struct worker_slot *slot, size_t depth)
{
    const struct task *last = LIST_MEMBER(slot->tasks.last, struct task);
    if (slot->tasks.count != depth || slot->is_retiring)
        return false;
    if (last && (!slot->last_was_quick || last->expected_seconds >= LOCAL_QUICK_SECONDS ||
                 has_played_for(slot, LOCAL_QUICK_SECONDS)))
        return false;
    return !is_spare(slot) || has_played_for(slot - slot->local->options.size, HELD_UP_SECONDS);
}

/* Every worker gets its first task before any gets a second. */
static void fill_slots(struct local *local, size_t first, size_t end)
{
    size_t deepest = local->options.one_at_a_time ? 1 : BATCH_SIZE;
    for (size_t depth = 0; depth < deepest; depth++)
        for (struct worker_slot *slot = local->slots + first; slot < local->slots + end; slot++)
            if (has_room(slot, depth) && !give_task(local, slot))
                return;
}

/* Ends a long task that nobody wants, or that holds a spare. Returns whether the slot is busy. */
static bool review_slot(struct worker_slot *slot)
{
    struct task *task = LIST_FIRST(&slot->tasks, struct task);
    if (!task)
        return false;
    bool has_overrun = is_spare(slot) && has_played_for(slot, POOL_OVERRUN_SECONDS);
    if (has_overrun)
        task->expected_seconds = INFINITY;
    if (has_overrun || (task->is_dropped && has_played_for(slot, HELD_UP_SECONDS))) {
        worker_dismiss(slot->worker);
        clear_slot(slot);
    }
    return true;
}

static void on_second_look(uv_timer_t *timer)
{
    struct local *local = timer->data;
    bool is_busy = false;
    for (size_t i = 0; i < local->slot_count; i++)
        is_busy |= review_slot(&local->slots[i]);
    if (is_busy)
        wake(&local->pool);
}

static void fill(uv_timer_t *timer)
{
    struct local *local = timer->data;
    LIST_EACH (struct task, task, &local->retries) {
        if (task->is_dropped) {
            list_remove(&local->retries, &task->link);
            task->done(task, TASK_ABANDONED, NULL);
        }
    }
    fill_slots(local, 0, local->options.size);
    fill_slots(local, local->options.size, local->slot_count);
    if (!uv_is_active((uv_handle_t *)local->second_look))
        uv_timer_start(local->second_look, on_second_look, (uint64_t)(1000 * HELD_UP_SECONDS), 0);
}

/* The watchdog needs its process to run. This is for one that has been stopped, or hangs. */
static void check_pulses(uv_timer_t *timer)
{
    struct local *local = timer->data;
    for (struct worker_slot *slot = local->slots; slot < local->slots + local->slot_count; slot++) {
        const struct task *task = LIST_FIRST(&slot->tasks, struct task);
        uint32_t pulse = task ? worker_pulse(slot->worker) : 0;
        slot->still_ms = task && pulse == slot->pulse ? slot->still_ms + PULSE_CHECK_MS : 0;
        slot->pulse = pulse;
        if (task &&
            slot->still_ms >
                STUCK_GRACE_MS + STUCK_WATCHDOGS * limits_watchdog_ms(&task->job.setting->limits))
            worker_kill(slot->worker);
    }
}

static void close_pool(struct pool *pool)
{
    struct local *local = CONTAINER_OF(pool, struct local, pool);
    for (size_t i = 0; i < local->slot_count; i++) {
        worker_dismiss(local->slots[i].worker);
        tasks_abandon(&local->slots[i].tasks);
    }
    tasks_abandon(&local->retries);
    loop_release(local->filler);
    loop_release(local->second_look);
    loop_release(local->pulse_check);
    free(local->slots);
    free(local);
}

static void describe(struct pool *pool, json_t *status)
{
    struct local *local = CONTAINER_OF(pool, struct local, pool);
    json_object_set_new(status, "local_workers", json_integer((json_int_t)local->options.size));
    if (local->options.size == 0)
        json_object_set_new(status, "waiting",
                            json_string("no worker: koth was started with --jobs 0"));
}

static uint64_t count_restarts(const struct pool *pool)
{
    return CONTAINER_OF(pool, struct local, pool)->restarts;
}

static size_t count_cores(const struct pool *pool)
{
    size_t size = CONTAINER_OF(pool, struct local, pool)->options.size;
    size_t cores = local_core_count();
    return size < cores ? size : cores;
}

struct pool *local_pool_create(uv_loop_t *loop, struct local_options options, struct feed *feed)
{
    struct local *local = memory_zeroed(1, sizeof *local);
    size_t slot_count = options.size * (feed->next_short ? 2 : 1);
    *local = (struct local){
        .pool = {wake, close_pool, describe, count_restarts, count_cores},
        .loop = loop,
        .options = options,
        .feed = feed,
        .slots = memory_zeroed(slot_count, sizeof(struct worker_slot)),
        .slot_count = slot_count,
        .filler = loop_timer(loop, local),
        .second_look = loop_timer(loop, local),
        .pulse_check = loop_timer(loop, local),
    };
    for (size_t i = 0; i < slot_count; i++)
        local->slots[i].local = local;
    uv_timer_start(local->pulse_check, check_pulses, PULSE_CHECK_MS, PULSE_CHECK_MS);
    return &local->pool;
}

size_t local_core_count(void)
{
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? (size_t)CPU_COUNT(&allowed) : 1;
}

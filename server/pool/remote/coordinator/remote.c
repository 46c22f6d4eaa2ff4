#include "server/pool/remote/coordinator/remote.h"

#include "server/pool/local/queue.h"
#include "server/pool/remote/catalogue.h"
#include "server/pool/remote/coordinator/fallback.h"
#include "server/pool/remote/coordinator/inbox.h"
#include "server/pool/remote/coordinator/outbox.h"
#include "server/pool/remote/outage.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <sodium.h>
#include <stdlib.h>

enum {
    /* One being played, one held ready, one on the queue and one being checked. */
    BATCHES_A_SLOT = 4,
    MOST_CHECKERS = 16,
    TICK_MS = 1000,
    STALL_TICKS = 3, /* by which any worker would have greeted us */
};

struct remote {
    struct pool pool;
    struct feed *feed;
    struct access access;
    uint32_t audit_one_in;
    size_t local_size;

    struct list batches, catalogue;
    uint64_t last_number, disagreements;
    json_t *distrusted; /* its keys are workers' names, which outlast a restart, as ids do not */
    struct outbox outbox;
    struct inbox inbox;
    struct fallback fallback;
    struct task_queue checks;
    struct outage outage;
    int stalled_ticks;
    uv_timer_t *filler, *ticker;
};

/* With no worker in sight, one batch goes out anyway unless it could be played here. */
static size_t most_in_flight(const struct remote *remote)
{
    size_t slots = crew_slots(&remote->inbox.crew);
    return slots > 0 ? BATCHES_A_SLOT * slots : remote->local_size == 0;
}

static struct batch *add_batch(struct remote *remote, enum lane lane)
{
    struct batch *batch = memory_zeroed(1, sizeof *batch);
    *batch = (struct batch){.number = ++remote->last_number, .lane = lane, .owner = remote};
    list_append(&remote->batches, &batch->link);
    return batch;
}

/* Each lane has its own bound, so urgent tasks get out however much else is in flight. */
static void fill(uv_timer_t *timer)
{
    struct remote *remote = timer->data;
    struct feed *feed = remote->feed;
    size_t most = most_in_flight(remote);
    size_t in_flight[LANE_COUNT] = {[LANE_BULK] = remote->fallback.backlog};
    LIST_EACH (struct batch, batch, &remote->batches)
        in_flight[batch->lane]++;

    struct batch *open = NULL;
    for (;;) {
        enum lane lane = feed->is_urgent && feed->is_urgent(feed) ? LANE_URGENT : LANE_BULK;
        if (open && open->lane != lane)
            open = NULL;
        struct task *task = open || in_flight[lane] < most ? feed->next(feed) : NULL;
        if (!task)
            break;
        if (!open) {
            open = add_batch(remote, lane);
            in_flight[lane]++;
        }
        if (batch_add(open, task, &remote->catalogue))
            open = NULL;
    }
    if (remote->inbox.is_listening)
        outbox_flush(&remote->outbox);
}

static void wake(struct pool *pool)
{
    struct remote *remote = CONTAINER_OF(pool, struct remote, pool);
    pool_wake(remote->fallback.pool);
    if (!uv_is_active((uv_handle_t *)remote->filler))
        uv_timer_start(remote->filler, fill, 0, 0);
}

static void report(struct remote *remote, const struct card *worker, const char *what)
{
    struct mate *mate = crew_find(&remote->inbox.crew, worker->id);
    if (mate)
        mate->disagreements++;
    remote->disagreements++;
    json_object_set_new(remote->distrusted, worker->name, json_true());
    journal("worker-disagrees", "worker=%s: %s. Its results count no more", worker->name, what);
}

static void on_disagreed(struct fallback *fallback, const struct card *worker,
                         const struct job *job)
{
    char *what = string_format("its bots play %s with seed %.64s otherwise here",
                               job_game(job)->name, job->seed);
    report(CONTAINER_OF(fallback, struct remote, fallback), worker, what);
    free(what);
}

static void on_settled(struct fallback *fallback)
{
    wake(&CONTAINER_OF(fallback, struct remote, fallback)->pool);
}

static void settle(struct remote *remote, struct task *task, struct outcome *outcome,
                   const struct card *worker)
{
    if (!outcome->was_played || json_object_get(remote->distrusted, worker->name)) {
        fallback_play(&remote->fallback, task, NULL, NULL);
        return;
    }
    struct mate *mate = crew_find(&remote->inbox.crew, worker->id);
    if (mate)
        mate_count_run(mate);
    batch_note_cost(&remote->catalogue, task, outcome);
    if (remote->audit_one_in > 0 && randombytes_uniform(remote->audit_one_in) == 0)
        fallback_play(&remote->fallback, task, worker, &outcome->result);
    else
        task->done(task, TASK_PLAYED, &outcome->result);
}

static void settle_batch(struct batch *batch)
{
    struct remote *remote = batch->owner;
    list_remove(&remote->batches, &batch->link);
    if (batch->has_flaw)
        report(remote, &batch->worker, batch->flaw.message);
    struct answer *answer = batch->answers;
    for (struct task *task; (task = LIST_POP(&batch->tasks, struct task)); answer++)
        settle(remote, task, &answer->outcome, &batch->worker);
    batch_destroy(batch);
    wake(&remote->pool);
}

static void on_checked(struct task *check, enum task_end end, struct result *result)
{
    struct answer *answer = CONTAINER_OF(check, struct answer, check);
    if (end == TASK_ABANDONED)
        return;
    if (end == TASK_FAILED)
        batch_reject(answer, "its actions could not be played back");
    else if (result->flaw.size > 0)
        batch_reject(answer, result->flaw.data);
    if (--answer->batch->unchecked == 0)
        settle_batch(answer->batch);
}

static void check_batch(struct remote *remote, struct batch *batch, const struct mate *mate)
{
    batch->phase = BATCH_CHECKING;
    batch->worker = mate->card;
    batch_read(batch, &mate->message);
    for (size_t i = 0; i < batch->answer_count; i++) {
        struct answer *answer = &batch->answers[i];
        if (!answer->outcome.was_played)
            continue;
        answer->check.done = on_checked;
        batch->unchecked++;
        task_queue_add(&remote->checks, &answer->check);
    }
    if (batch->unchecked == 0)
        settle_batch(batch);
}

/* Delivery is at least once, so a batch may be answered again, or after it has gone. */
static void on_message(struct inbox *inbox, struct mate *mate)
{
    struct remote *remote = CONTAINER_OF(inbox, struct remote, inbox);
    LIST_EACH (struct batch, batch, &remote->batches)
        if (batch->number == mate->batch && batch->phase != BATCH_CHECKING)
            check_batch(remote, batch, mate);
}

static const struct error *broker_trouble(const struct remote *remote)
{
    if (!remote->inbox.is_listening)
        return &remote->inbox.error;
    return remote->outbox.is_failing ? &remote->outbox.error : NULL;
}

static void on_listened(struct inbox *inbox)
{
    struct remote *remote = CONTAINER_OF(inbox, struct remote, inbox);
    const struct error *trouble = broker_trouble(remote);
    if (!outage_note(&remote->outage, &remote->access, trouble))
        remote->feed->trouble(remote->feed, trouble->message);
    wake(&remote->pool);
}

static void recall_batches(struct remote *remote)
{
    LIST_EACH (struct batch, batch, &remote->batches) {
        if (batch->phase == BATCH_CHECKING)
            continue;
        for (struct task *task; (task = LIST_POP(&batch->tasks, struct task));)
            fallback_play(&remote->fallback, task, NULL, NULL);
        list_remove(&remote->batches, &batch->link);
        batch_destroy(batch);
    }
}

static void tick(uv_timer_t *timer)
{
    struct remote *remote = timer->data;
    inbox_tick(&remote->inbox);
    if (remote->inbox.is_listening)
        outbox_tick(&remote->outbox);
    if (most_in_flight(remote) == 0)
        recall_batches(remote);
    catalogue_prune(&remote->catalogue);

    bool is_stalled = remote->inbox.is_listening && remote->batches.count > 0 &&
                      crew_slots(&remote->inbox.crew) == 0;
    remote->stalled_ticks = is_stalled ? remote->stalled_ticks + 1 : 0;
    if (remote->stalled_ticks == STALL_TICKS)
        journal("worker-waiting", "no remote worker is there to play");
}

static const char *reason_to_wait(const struct remote *remote)
{
    const struct list *crew = &remote->inbox.crew;
    if (broker_trouble(remote))
        return broker_trouble(remote)->message;
    if (crew_slots(crew) > 0)
        return NULL;
    return crew->count > 0 ? "no remote worker has this version" : "there is no remote worker";
}

static void describe(struct pool *pool, json_t *status)
{
    struct remote *remote = CONTAINER_OF(pool, struct remote, pool);
    const char *reason = reason_to_wait(remote);
    json_object_set_new(status, "local_workers", json_integer((json_int_t)remote->local_size));
    json_object_set_new(
        status, "remote",
        json_pack("{s:b, s:s?, s:o, s:I, s:I, s:I}", "connected", !broker_trouble(remote),
                  "waiting", reason, "workers", crew_describe(&remote->inbox.crew), "batches",
                  (json_int_t)remote->batches.count, "audits", (json_int_t)remote->fallback.audits,
                  "disagreements", (json_int_t)remote->disagreements));
    if (reason && remote->local_size == 0)
        json_object_set_new(status, "waiting", json_string(reason));
}

static uint64_t count_restarts(const struct pool *pool)
{
    const struct remote *remote = CONTAINER_OF(pool, struct remote, pool);
    return pool_restarts(remote->fallback.pool) + pool_restarts(remote->checks.pool);
}

static size_t count_cores(const struct pool *pool)
{
    const struct remote *remote = CONTAINER_OF(pool, struct remote, pool);
    return crew_slots(&remote->inbox.crew) +
           (remote->local_size > 0 ? pool_cores(remote->fallback.pool) : 0);
}

static void close_pool(struct pool *pool)
{
    struct remote *remote = CONTAINER_OF(pool, struct remote, pool);
    task_queue_stop(&remote->checks);
    outbox_finish(&remote->outbox);
    inbox_finish(&remote->inbox);
    fallback_finish(&remote->fallback);
    for (struct batch *batch; (batch = LIST_POP(&remote->batches, struct batch));) {
        tasks_abandon(&batch->tasks);
        batch_destroy(batch);
    }
    catalogue_finish(&remote->catalogue);
    json_decref(remote->distrusted);
    access_finish(&remote->access);
    loop_release(remote->filler);
    loop_release(remote->ticker);
    free(remote);
}

struct pool *remote_pool_create(uv_loop_t *loop, const struct nats_config *config,
                                struct local_options local, struct feed *feed, struct error *error)
{
    struct access access;
    if (!access_init(&access, config, error)) {
        access_finish(&access);
        return NULL;
    }
    size_t cores = local_core_count();
    struct remote *remote = memory_zeroed(1, sizeof *remote);
    *remote = (struct remote){
        .pool = {wake, close_pool, describe, count_restarts, count_cores},
        .feed = feed,
        .access = access,
        .audit_one_in = (uint32_t)config->audit_one_in,
        .local_size = local.size,
        .distrusted = json_object(),
        .inbox = {on_message, on_listened},
        .fallback = {on_disagreed, on_settled},
        .filler = loop_timer(loop, remote),
        .ticker = loop_timer(loop, remote),
    };
    task_queue_start(
        &remote->checks, loop,
        (struct local_options){cores < MOST_CHECKERS ? cores : MOST_CHECKERS, local.worker});
    struct id id = id_at_random();
    fallback_start(&remote->fallback, loop, local, feed);
    inbox_start(&remote->inbox, loop, &remote->access, id);
    outbox_init(&remote->outbox, loop, &remote->access, id, &remote->batches, &remote->catalogue);
    uv_timer_start(remote->ticker, tick, TICK_MS, TICK_MS);
    return &remote->pool;
}

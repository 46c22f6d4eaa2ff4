#include "server/pool/remote/worker/remote_worker.h"

#include "server/pool/remote/worker/fetcher.h"
#include "server/pool/remote/worker/sender.h"
#include "server/util/journal.h"
#include "server/util/loop.h"
#include "server/util/signals.h"

enum { TICK_MS = 1000, MOST_QUIET_FAILURES = 3 };

struct remote_worker {
    uv_loop_t loop;
    struct signals signals;
    uv_timer_t *ticker;
    struct access access;
    struct fetcher fetcher;
    struct sender sender;

    struct feed feed;
    struct pool *pool;
    size_t slots;
    struct list loads; /* with a task that has not ended */
    bool last_was_quick;
    int failed_fetches; /* in a row */
    struct error *error;
    bool has_failed;
};

/* A slow batch that was held ready would only wait here while another machine stood idle. */
static void fetch_if_there_is_room(struct remote_worker *remote_worker)
{
    size_t most = remote_worker->slots * (remote_worker->last_was_quick ? 2 : 1);
    if (remote_worker->loads.count < most)
        fetcher_ask(&remote_worker->fetcher, most - remote_worker->loads.count);
}

static void on_played(struct task *played, enum task_end end, struct result *result)
{
    if (end == TASK_ABANDONED)
        return;
    struct load_task *task = CONTAINER_OF(played, struct load_task, task);
    struct load *load = task->load;
    struct remote_worker *remote_worker = load->owner;
    if (end == TASK_PLAYED) {
        task->outcome = (struct outcome){true, *result};
        *result = (struct result){0};
    }
    remote_worker->last_was_quick = task->outcome.result.seconds < LOCAL_QUICK_SECONDS;
    if (++load->ended < load->count)
        return;
    list_remove(&remote_worker->loads, &load->link);
    sender_send(&remote_worker->sender, load);
    fetch_if_there_is_room(remote_worker);
}

static struct task *next_task(struct feed *feed)
{
    struct remote_worker *remote_worker = CONTAINER_OF(feed, struct remote_worker, feed);
    struct load *best = NULL;
    LIST_EACH (struct load, load, &remote_worker->loads)
        if (load->handed_out < load->count && (!best || load->lane < best->lane))
            best = load;
    if (!best)
        return NULL;
    struct task *task = &best->tasks[best->handed_out++].task;
    task->done = on_played;
    best->owner = remote_worker;
    return task;
}

/* After a failure, the next attempt waits for a tick. */
static void on_fetched(struct fetcher *fetcher, struct list *loads)
{
    struct remote_worker *remote_worker = CONTAINER_OF(fetcher, struct remote_worker, fetcher);
    list_take_all(&remote_worker->loads, loads);
    pool_wake(remote_worker->pool);
    remote_worker->failed_fetches = fetcher->went_well ? 0 : remote_worker->failed_fetches + 1;
    if (fetcher->went_well)
        fetch_if_there_is_room(remote_worker);
    else if (!remote_worker->sender.outage.is_working)
        remote_worker->failed_fetches = 0; /* the sender tells of that */
    else if (remote_worker->failed_fetches == MOST_QUIET_FAILURES)
        journal("broker-waiting", "cannot take jobs: %s", fetcher->trouble.message);
}

static void tick(uv_timer_t *timer)
{
    struct remote_worker *remote_worker = timer->data;
    sender_tick(&remote_worker->sender, &remote_worker->loads);
    fetch_if_there_is_room(remote_worker);
}

/* A machine that cannot play must not keep its batches from the others, so this is the end. */
static void on_trouble(struct feed *feed, const char *message)
{
    struct remote_worker *remote_worker = CONTAINER_OF(feed, struct remote_worker, feed);
    error_set(remote_worker->error, NULL, "%s", message);
    remote_worker->has_failed = true;
    uv_stop(&remote_worker->loop);
}

static void on_refused(struct sender *sender, const struct error *error)
{
    on_trouble(&CONTAINER_OF(sender, struct remote_worker, sender)->feed, error->message);
}

static void on_signal(struct signals *signals)
{
    uv_stop(&CONTAINER_OF(signals, struct remote_worker, signals)->loop);
}

static void serve(struct remote_worker *remote_worker, const struct card *card,
                  struct local_options local)
{
    uv_loop_t *loop = &remote_worker->loop;
    uv_loop_init(loop);
    remote_worker->signals.stop = on_signal;
    signals_start(&remote_worker->signals, loop);
    remote_worker->pool = local_pool_create(loop, local, &remote_worker->feed);
    remote_worker->ticker = loop_timer(loop, remote_worker);
    fetcher_start(&remote_worker->fetcher, loop, &remote_worker->access, card);
    sender_start(&remote_worker->sender, loop, &remote_worker->access, card);
    uv_timer_start(remote_worker->ticker, tick, 0, TICK_MS);
    journal("working", "name=%s jobs=%zu", card->name, local.size);
    uv_run(loop, UV_RUN_DEFAULT);

    pool_close(remote_worker->pool);
    fetcher_finish(&remote_worker->fetcher, &remote_worker->loads);
    sender_finish(&remote_worker->sender, &remote_worker->loads);
    loop_release(remote_worker->ticker);
    signals_finish(&remote_worker->signals);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

bool remote_worker_run(const struct nats_config *config, const char *name,
                       struct local_options local, struct error *error)
{
    struct remote_worker remote_worker = {
        .fetcher = {on_fetched},
        .sender = {on_refused},
        .feed = {next_task, on_trouble},
        .slots = local.size,
        .error = error,
    };
    struct card card = {id_at_random(), .version = protocol_version(),
                        .slots = (uint32_t)local.size};
    snprintf(card.name, sizeof card.name, "%s", name);
    bool can_start =
        access_init(&remote_worker.access, config, error) && worker_probe(local.worker, error);
    if (can_start)
        serve(&remote_worker, &card, local);
    access_finish(&remote_worker.access);
    return can_start && !remote_worker.has_failed;
}

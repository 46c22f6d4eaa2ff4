#include "server/pool/remote/worker/outpost.h"

#include "server/pool/remote/worker/fetcher.h"
#include "server/pool/remote/worker/sender.h"
#include "server/util/journal.h"
#include "server/util/loop.h"
#include "server/util/signals.h"

enum { TICK_MS = 1000, MOST_QUIET_FAILURES = 3 };

struct outpost {
    uv_loop_t loop;
    struct stop_signals signals;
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
static void fetch_if_there_is_room(struct outpost *outpost)
{
    size_t most = outpost->slots * (outpost->last_was_quick ? 2 : 1);
    if (outpost->loads.count < most)
        fetcher_ask(&outpost->fetcher, most - outpost->loads.count);
}

static void on_played(struct task *played, enum task_end end, struct result *result)
{
    if (end == TASK_ABANDONED)
        return;
    struct load_task *task = CONTAINER_OF(played, struct load_task, task);
    struct load *load = task->load;
    struct outpost *outpost = load->owner;
    if (end == TASK_PLAYED) {
        task->outcome = (struct outcome){true, played->seconds, *result};
        *result = (struct result){0};
    }
    outpost->last_was_quick = played->seconds < LOCAL_QUICK_SECONDS;
    if (++load->ended < load->count)
        return;
    list_remove(&outpost->loads, &load->link);
    sender_send(&outpost->sender, load);
    fetch_if_there_is_room(outpost);
}

static struct task *next_task(struct feed *feed)
{
    struct outpost *outpost = CONTAINER_OF(feed, struct outpost, feed);
    struct load *best = NULL;
    LIST_EACH (struct load, load, &outpost->loads)
        if (load->handed_out < load->count && (!best || load->lane < best->lane))
            best = load;
    if (!best)
        return NULL;
    struct task *task = &best->tasks[best->handed_out++].task;
    task->done = on_played;
    best->owner = outpost;
    return task;
}

/* After a failure, the next attempt waits for a tick. */
static void on_fetched(struct fetcher *fetcher, struct list *loads)
{
    struct outpost *outpost = CONTAINER_OF(fetcher, struct outpost, fetcher);
    list_take_all(&outpost->loads, loads);
    pool_wake(outpost->pool);
    outpost->failed_fetches = fetcher->went_well ? 0 : outpost->failed_fetches + 1;
    if (fetcher->went_well)
        fetch_if_there_is_room(outpost);
    else if (!outpost->sender.outage.is_working)
        outpost->failed_fetches = 0; /* the sender tells of that */
    else if (outpost->failed_fetches == MOST_QUIET_FAILURES)
        journal("broker-waiting", "cannot take jobs: %s", fetcher->trouble.message);
}

static void tick(uv_timer_t *timer)
{
    struct outpost *outpost = timer->data;
    sender_tick(&outpost->sender, &outpost->loads);
    fetch_if_there_is_room(outpost);
}

/* A machine that cannot play must not keep its batches from the others, so this is the end. */
static void on_trouble(struct feed *feed, const char *message)
{
    struct outpost *outpost = CONTAINER_OF(feed, struct outpost, feed);
    error_set(outpost->error, NULL, "%s", message);
    outpost->has_failed = true;
    uv_stop(&outpost->loop);
}

static void on_refused(struct sender *sender, const struct error *error)
{
    on_trouble(&CONTAINER_OF(sender, struct outpost, sender)->feed, error->message);
}

static void on_signal(struct stop_signals *signals)
{
    uv_stop(&CONTAINER_OF(signals, struct outpost, signals)->loop);
}

static void serve(struct outpost *outpost, const struct card *card, struct local_options local)
{
    uv_loop_t *loop = &outpost->loop;
    uv_loop_init(loop);
    stop_signals_start(&outpost->signals, loop, on_signal);
    outpost->pool = local_pool_create(loop, local, &outpost->feed);
    outpost->ticker = loop_timer(loop, outpost);
    fetcher_start(&outpost->fetcher, loop, &outpost->access, card);
    sender_start(&outpost->sender, loop, &outpost->access, card);
    uv_timer_start(outpost->ticker, tick, 0, TICK_MS);
    journal("working", "name=%s jobs=%zu", card->name, local.size);
    uv_run(loop, UV_RUN_DEFAULT);

    pool_close(outpost->pool);
    fetcher_finish(&outpost->fetcher, &outpost->loads);
    sender_finish(&outpost->sender, &outpost->loads);
    loop_release(outpost->ticker);
    stop_signals_finish(&outpost->signals);
    uv_run(loop, UV_RUN_DEFAULT);
    uv_loop_close(loop);
}

bool outpost_run(const struct nats_config *config, const char *name, struct local_options local,
                 struct error *error)
{
    struct outpost outpost = {
        .fetcher = {on_fetched},
        .sender = {on_refused},
        .feed = {next_task, on_trouble},
        .slots = local.size,
        .error = error,
    };
    struct card card = {id_at_random(), .version = mail_version(), .slots = (uint32_t)local.size};
    snprintf(card.name, sizeof card.name, "%s", name);
    bool can_start =
        access_init(&outpost.access, config, error) && worker_probe(local.worker, error);
    if (can_start)
        serve(&outpost, &card, local);
    access_finish(&outpost.access);
    return can_start && !outpost.has_failed;
}

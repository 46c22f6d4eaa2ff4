#include "server/league/event.h"

#include "server/league/publish.h"
#include "server/league/source_cache.h"
#include "server/store/entries.h"
#include "server/util/journal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>

/* Charged for each task handed out, so that events that have used equal time take turns. */
static const double TURN_SECONDS = 0.01;

/* One fixture on its way: from the event to the pool, and then to the recorder. */
struct event_task {
    struct task task;
    struct event *event;
    struct fixture fixture;
    struct seed seed;
    struct pending_result pending;
};

struct event *event_create(struct event_context *context, const struct event_record *record)
{
    struct event *event = memory_zeroed(1, sizeof *event);
    event->context = context;
    event->record = *record;
    return event;
}

static void unload(struct event *event)
{
    for (size_t i = 0; i < event->entrants.count; i++)
        source_cache_release(&event->context->source_cache, event->entrants.items[i].source);
    round_robin_finish(&event->robin);
    entrants_finish(&event->entrants);
}

void event_destroy(struct event *event)
{
    unload(event);
    buffer_finish(&event->board);
    free(event);
}

static struct pairing event_pairing(const struct event *event, const struct fixture *fixture)
{
    const struct player *players = event->robin.players;
    return entrants_pairing(&event->entrants, players[fixture->players[0]].entrant,
                            players[fixture->players[1]].entrant);
}

struct recall {
    struct round_robin *robin;
    struct fixture fixture;
};

static bool settle_known(void *context, uint32_t round, int64_t id, struct result *result)
{
    struct recall *recall = context;
    recall->fixture.round = round;
    round_robin_settle(recall->robin, &recall->fixture, &result->run);
    return true;
}

/* What earlier events, or this one before a crash, have already played. */
static void recall_results(struct event *event, struct db *db)
{
    struct round_robin *robin = &event->robin;
    uint32_t seconds = robin->game->seats == 2 ? robin->player_count : 1;
    for (uint32_t first = 0; first < robin->player_count; first++) {
        for (uint32_t second = 0; second < seconds; second++) {
            struct recall recall = {robin, {.players = {first, second}}};
            struct pairing pairing = event_pairing(event, &recall.fixture);
            if (round_robin_wants(robin, &recall.fixture))
                results_each(db, &pairing, 0, settle_known, &recall);
        }
    }
}

static bool load(struct db_task *db_task, struct db *db, struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    struct entrants *entrants = &event->entrants;
    if (!entrants_read(entrants, db, &event->record))
        return false;
    for (struct entrant *entrant = entrants->items; entrant < entrants->items + entrants->count;
         entrant++) {
        struct source *source = source_cache_create_source();
        entries_read_source(db, entrant->bot, entrant->version, source);
        entrant->source = source;
    }
    const struct entrant *focus = entrants_find(entrants, event->record.focus);
    round_robin_init(&event->robin, event->record.game, event->record.games, entrants->items,
                     entrants->count, focus ? (size_t)(focus - entrants->items) : NO_FOCUS);
    recall_results(event, db);
    return true;
}

static void on_loaded(struct db_task *db_task, const struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    if (error) {
        unload(event);
        event->phase = PHASE_WAITING;
        event->context->failed(event, error);
        return;
    }
    for (size_t i = 0; i < event->entrants.count; i++) {
        struct entrant *entrant = &event->entrants.items[i];
        entrant->source = source_cache_share(&event->context->source_cache, entrant->source);
    }
    event->context->loaded(event);
    event->phase = PHASE_PLAYING;
    if (event->record.number)
        journal("tournament-started",
                "tournament=%" PRId64 " game=%s kind=%s bots=%zu runs=%" PRIu64 " known=%" PRIu64,
                event->record.number, event->record.game->name, event_kind_name(event->record.kind),
                event->entrants.count, event->robin.total, event->robin.done);
    event->context->changed(event->context);
}

void event_load(struct event *event)
{
    event->phase = PHASE_LOADING;
    event->db_task = (struct db_task){.work = load, .done = on_loaded};
    store_read(event->context->store, &event->db_task);
}

static void release_task(struct pending_result *pending)
{
    struct event_task *task = CONTAINER_OF(pending, struct event_task, pending);
    task->event->unrecorded--;
    result_finish(&pending->result);
    free(task);
}

/* The event's last result is written at once, since somebody may be waiting for the board. */
static void record_result(struct event_task *task, struct result *result)
{
    struct event *event = task->event;
    task->pending = (struct pending_result){
        .pairing = event_pairing(event, &task->fixture),
        .round = task->fixture.round,
        .result = *result,
        .release = release_task,
    };
    *result = (struct result){0};
    recorder_add(event->context->recorder, &task->pending, event->robin.done == event->robin.total);
}

static void on_played(struct task *played, enum task_end end, struct result *result)
{
    struct event_task *task = CONTAINER_OF(played, struct event_task, task);
    struct event *event = task->event;
    struct event_context *context = event->context;
    if (end != TASK_ABANDONED) {
        const struct run *run = end == TASK_PLAYED ? &result->run : NULL;
        context->played(event, run);
        round_robin_settle(&event->robin, &task->fixture, run);
    }
    if (end == TASK_PLAYED) {
        event->served += played->seconds;
        record_result(task, result);
    } else {
        release_task(&task->pending);
        context->changed(context);
    }
}

bool event_has_tasks(const struct event *event)
{
    return event->phase == PHASE_PLAYING && !event->is_cancelled && !event->is_exhausted;
}

struct task *event_next_task(struct event *event)
{
    struct fixture fixture;
    if (!round_robin_next(&event->robin, &fixture)) {
        event->is_exhausted = true;
        event_publish_if_complete(event); /* benching may just have settled the last fixtures */
        return NULL;
    }
    struct event_task *task = memory_zeroed(1, sizeof *task);
    struct job *job = &task->task.job;
    *job = round_robin_job(&event->robin, &fixture, &event->entrants.setting);
    task->seed = seed_derive(event->context->secret, event->record.series, fixture.round, job);
    job->seed = task->seed.text;
    task->task.done = on_played;
    task->event = event;
    task->fixture = fixture;
    event->unrecorded++;
    event->served += TURN_SECONDS;
    return &task->task;
}

static bool publish(struct db_task *db_task, struct db *db, struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    buffer_truncate(&event->board, 0);
    return publish_event(db, &event->entrants, &event->robin,
                         (enum ranking_order)event->context->config->order, time(NULL),
                         &event->board) ||
           FAIL(error, "the event was cancelled");
}

static void on_published(struct db_task *db_task, const struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    const struct event_record *record = &event->record;
    event->phase = error ? PHASE_PLAYING : PHASE_OVER;
    if (error && !event->is_cancelled) {
        event->context->failed(event, error);
        return;
    }
    if (!error && record->number) {
        event->context->published(event);
        journal("tournament-finished", "tournament=%" PRId64 " game=%s", record->number,
                record->game->name);
    }
    event->context->changed(event->context);
}

void event_publish_if_complete(struct event *event)
{
    if (event->phase != PHASE_PLAYING || event->unrecorded > 0 ||
        event->robin.done < event->robin.total || event->context->recorder->is_failing)
        return;
    event->phase = PHASE_PUBLISHING;
    event->db_task = (struct db_task){.work = publish, .done = on_published};
    store_write(event->context->store, &event->db_task);
}

uint64_t event_done(const struct event *event)
{
    return event->phase >= PHASE_PLAYING ? event->robin.done : 0;
}

uint64_t event_total(const struct event *event)
{
    const struct event_record *record = &event->record;
    return round_robin_size(record->game, record->games, record->entrant_count, record->focus != 0);
}

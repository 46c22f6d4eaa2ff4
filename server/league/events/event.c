/* An event's steps that need no worker: loading, ranking and publishing. */
#include "server/league/events/event.h"

#include "engine/ranking/points.h"
#include "server/documents/board.h"
#include "server/league/enter.h"
#include "server/league/events/knockout.h"
#include "server/league/events/publish.h"
#include "server/store/costs.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <time.h>

static const double RETRY_SECONDS = 2;

/* An event is ranked often while it is young, when each result changes most, and if it is small. */
static const double SHORTEST_PAUSE = 0.2;
static const double LONGEST_PAUSE_BY_AGE = 3;
static const double PAUSE_BY_AGE = 0.25;
static const double PAUSE_BY_ENTRANT = 0.001;

struct event *event_create(struct event_context *context, const struct event_record *record)
{
    struct event *event = memory_zeroed(1, sizeof *event);
    event->context = context;
    event->record = *record;
    event->seconds = record->seconds;
    if (event_is_knockout(event))
        knockouts_draw(record, &event->bracket);
    return event;
}

static void unload(struct event *event)
{
    for (size_t i = 0; i < event->entrants.count; i++)
        source_cache_release(&event->context->source_cache, event->entrants.items[i].source);
    free(event->saved_costs);
    event->saved_costs = NULL;
    matchmaker_finish(&event->matchmaker);
    round_robin_finish(&event->robin);
    entrants_finish(&event->entrants);
}

void event_destroy(struct event *event)
{
    ranking_finish(&event->ranking);
    unload(event);
    bracket_finish(&event->bracket);
    buffer_finish(&event->renamings);
    json_decref(event->so_far);
    free(event);
}

bool event_is_spent(const struct event *event)
{
    bool is_idle =
        event->phase == PHASE_WAITING ||
        (event->phase == PHASE_PLAYING && event->unrecorded == 0 && !event->work_item.is_under_way);
    return event->phase == PHASE_OVER || (event->is_cancelled && is_idle);
}

static void retry_later(struct event *event, enum event_phase phase, const struct error *error)
{
    event->phase = phase;
    event->retry_at = loop_seconds() + RETRY_SECONDS;
    if (!event->is_cancelled && !event->context->recorder->is_failing)
        journal("storage-failing", "%s", error->message);
}

/* What earlier events, or this one before a crash, have already played and measured. */
static void recall(struct event *event, struct db *db)
{
    struct round_robin *robin = &event->robin;
    entrants_settle_known(&event->entrants, db, robin);
    event->saved_costs = memory_zeroed(robin->player_count, sizeof(struct cost));
    for (uint32_t i = 0; i < robin->player_count; i++)
        event->saved_costs[i] = robin->players[i].cost =
            costs_read(db, robin->game, robin->players[i].entrant->source_id);
}

/* Bands can put a weaker bot first, which will not do for marks. */
static enum ranking_order order_of(const struct event *event)
{
    int order = event->record.order != CONFIG_UNSET
                    ? event->record.order
                    : config_order_of(event->context->config, event->record.game);
    struct plan plan = event_plan(&event->record);
    return standings_choose_order(
        &plan, order == CONFIG_UNSET && event->record.has_roster ? ORDER_RATING : order);
}

static bool load(struct db_task *db_task, struct db *db, struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    struct entrants *entrants = &event->entrants;
    if (!events_find(db, event->record.id, &(struct event_record){0}))
        return FAIL(error, "later submissions have taken the place of these matches");
    if (!entrants_read(entrants, db, &event->record))
        return false;
    for (struct entrant *entrant = entrants->items; entrant < entrants->items + entrants->count;
         entrant++) {
        entrant->source =
            source_cache_hold(&event->context->source_cache, db, entrant->source_id, error);
        if (!entrant->source)
            return false;
    }
    if (event_is_knockout(event)) {
        event->bracket.seeds = entrants->items;
        knockout_settle_known(&event->bracket, db, entrants);
        return true;
    }
    entrants_begin(entrants, &event->robin);
    event->order = order_of(event);
    if (event->order == ORDER_POINTS)
        round_robin_keep_points(&event->robin);
    if (event_is_provisional(event))
        matchmaker_init(&event->matchmaker, &event->robin);
    recall(event, db);
    return true;
}

static void on_loaded(struct db_task *db_task, const struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    if (error) {
        unload(event);
        retry_later(event, PHASE_WAITING, error);
        return;
    }
    event->context->loaded(event);
    event->phase = PHASE_PLAYING;
    event->loaded_at = loop_seconds();
    if (event->record.number)
        journal("tournament-started",
                "tournament=%" PRId64 " game=%s kind=%s bots=%zu runs=%" PRIu64 " known=%" PRIu64,
                event->record.number, event->record.game->name, event_kind_name(event->record.kind),
                event->entrants.count, event_total(event), event_done(event));
    event->context->changed(event->context);
}

void event_load(struct event *event)
{
    event->phase = PHASE_LOADING;
    event->seconds_at_load = event->seconds;
    event->db_task = (struct db_task){.work = load, .done = on_loaded};
    store_read(event->context->store, &event->db_task);
}

static struct ladder *ladder_of(const struct event *event)
{
    return &event->context->ladders[registry_index(event->record.game)];
}

/* Such a ranking would mean nothing, and must not take the place of one that does. */
static bool is_mostly_void(const struct event *event)
{
    return event->robin.voided + event->bracket.voided > event_done(event) / 2;
}

static bool publish(struct db_task *db_task, struct db *db, struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    struct event_record record = event->record;
    int64_t now = time(NULL);
    if (is_mostly_void(event)) {
        events_cancel(db, record.id);
        return true;
    }
    if (!(event_is_knockout(event) ? knockouts_finish(db, &record, &event->bracket, now)
                                   : publish_event(db, &event->ranking, &event->robin, now)))
        return FAIL(error, "the event was cancelled");
    if (record.number) {
        json_decref(event->ranking.board);
        events_find(db, record.id, &record);
        event->ranking.board = publish_read_board(db, event->record.game, &record);
        enter_sequel(db, record.id, now, &event->sequel);
    }
    return true;
}

static void conclude(struct event *event)
{
    const struct event_record *record = &event->record;
    event->phase = PHASE_OVER;
    if (is_mostly_void(event)) {
        if (record->number)
            journal("tournament-cancelled",
                    "tournament=%" PRId64 " game=%s: most of its runs could not be played",
                    record->number, record->game->name);
        return;
    }
    if (events_is_for_ladder(record))
        publish_to_ladder(ladder_of(event), &event->ranking);
    if (record->number) {
        event->context->published(event);
        journal("tournament-finished", "tournament=%" PRId64 " game=%s", record->number,
                record->game->name);
    }
}

static void on_published(struct db_task *db_task, const struct error *error)
{
    struct event *event = CONTAINER_OF(db_task, struct event, db_task);
    if (error)
        retry_later(event, PHASE_PLAYING, error);
    else
        conclude(event);
    ranking_finish(&event->ranking);
    event->context->changed(event->context);
}

static void start_publishing(struct event *event)
{
    event->phase = PHASE_PUBLISHING;
    event->db_task = (struct db_task){.work = publish, .done = on_published};
    store_write(event->context->store, &event->db_task);
}

static void keep_estimate(struct event *event)
{
    const struct ranking *ranking = &event->ranking;
    const struct debut *debut = &ranking->debut;
    for (size_t i = 0; i < debut->count; i++)
        matchmaker_expect(&event->matchmaker, i,
                          rating_share(ranking->estimate.likely_rating, debut->rivals[i].rating));
    if (record_matches(ranking->estimate.standing.record) > 0)
        event->so_far = board_create_estimate(&ranking->estimate, debut->count, debut->seats);
}

static void on_ranked(struct work_item *work_item)
{
    struct event *event = CONTAINER_OF(work_item, struct event, work_item);
    struct ranking *ranking = &event->ranking;
    if (event->phase == PHASE_PUBLISHING) {
        start_publishing(event);
        return;
    }
    json_decref(event->so_far);
    event->so_far = NULL;
    if (event_is_provisional(event))
        keep_estimate(event);
    else
        event->so_far = json_pack("{s:I, s:O}", "rounds", (json_int_t)ranking->robin.legs_begun,
                                  "standings", json_object_get(ranking->board, "standings"));
    ranking_finish(ranking);
    event->ranked_at = loop_seconds();
    event->context->changed(event->context);
}

static void rank(struct work_item *work_item)
{
    ranking_work_out(&CONTAINER_OF(work_item, struct event, work_item)->ranking);
}

static bool is_ready_to_yield(const struct event *event)
{
    return event->is_yielding && event->unrecorded == 0;
}

/* Its results are all on disk, so it resumes as it would after a crash. Its estimate stays. */
static void yield(struct event *event)
{
    unload(event);
    event->phase = PHASE_WAITING;
    event->is_yielding = event->lacks_tasks = event->lacks_short_tasks = false;
}

/* A tournament's standings so far change with each complete leg, an estimate with each run. */
static bool take_news(struct event *event)
{
    double now = loop_seconds();
    double pause = SHORTEST_PAUSE + PAUSE_BY_ENTRANT * (double)event->entrants.count +
                   fmin(PAUSE_BY_AGE * (now - event->loaded_at), LONGEST_PAUSE_BY_AGE);
    uint64_t progress =
        event_is_provisional(event) ? event->robin.done : round_robin_complete_legs(&event->robin);
    if (progress == event->ranked_progress || event->robin.done == event->robin.total ||
        (event->so_far && !is_ready_to_yield(event) && now < event->ranked_at + pause))
        return false;
    event->ranked_progress = progress;
    return true;
}

/* A tournament's standings so far have the old names, so they are worked out again. */
static void take_renamings(struct event *event)
{
    const struct renaming *renamings = (const struct renaming *)event->renamings.data;
    for (size_t i = 0; i < event->renamings.size / sizeof *renamings; i++)
        entrants_rename(&event->entrants, &renamings[i]);
    buffer_finish(&event->renamings);
    if (!event_is_provisional(event)) {
        json_decref(event->so_far);
        event->so_far = NULL;
        event->ranked_progress = 0;
    }
}

static void start_ranking(struct event *event)
{
    if (order_of(event) != ORDER_POINTS || points_are_kept(&event->robin))
        event->order = order_of(event);
    ranking_init(&event->ranking, &event->entrants, &event->robin, ladder_of(event), event->order);
    event->work_item = (struct work_item){rank, on_ranked};
    threads_add(event->context->threads, &event->work_item);
}

void event_review(struct event *event)
{
    if (event->phase != PHASE_PLAYING || event->is_cancelled || event->work_item.is_under_way ||
        event->context->recorder->is_failing || loop_seconds() < event->retry_at)
        return;
    if (event->renamings.size > 0)
        take_renamings(event);
    if (event_is_knockout(event)) {
        if (event_is_played_out(event))
            start_publishing(event);
        return;
    }
    event->is_long = event_has_only_long_tasks(event);
    if (event_is_played_out(event)) {
        event->phase = PHASE_PUBLISHING;
        start_ranking(event);
    } else if (take_news(event)) {
        start_ranking(event);
    } else if (is_ready_to_yield(event)) {
        yield(event);
    }
}

/* One that has yielded was ranked first. */
uint64_t event_done(const struct event *event)
{
    return event->phase >= PHASE_PLAYING ? event->robin.done + event->bracket.done
                                         : event->ranked_progress;
}

uint64_t event_total(const struct event *event)
{
    if (event_is_knockout(event))
        return event->bracket.total;
    return event->phase >= PHASE_PLAYING ? event->robin.total : event_runs(&event->record);
}

uint32_t event_legs(const struct event *event)
{
    struct plan plan = event_plan(&event->record);
    if (event_is_knockout(event))
        return (uint32_t)event->bracket.count;
    return event->phase >= PHASE_PLAYING ? event->robin.legs
                                         : plan_legs(&plan, event->record.entrant_count);
}

#include "server/league/league.h"

#include "server/league/events/publish.h"
#include "server/league/forecast.h"
#include "server/league/lobby.h"
#include "server/pool/remote/coordinator/remote.h"
#include "server/store/events/tournaments.h"
#include "server/store/metadata.h"
#include "server/store/people/accounts.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { TICK_MS = 100, RANKING_THREADS = 2, TRIAL_WORKERS = 2, MOST_WORKERS_FOR_PEOPLE = 8 };

/* Of every core. Loading an event again takes a small part of this. */
static const double TURN_SECONDS = 1;

static struct league *league_of(struct event_context *context)
{
    return CONTAINER_OF(context, struct league, context);
}

static void on_tick(uv_timer_t *ticker);

/* Moves every event on as far as it can go without a worker. */
static void advance(struct league *league)
{
    if (!league->pool)
        return;
    LIST_EACH (struct event, event, &league->events) {
        if (event_is_spent(event)) {
            list_remove(&league->events, &event->link);
            event_destroy(event);
        } else {
            event_review(event);
        }
    }
    double turn_seconds = TURN_SECONDS * fmax((double)pool_cores(league->pool), 1);
    for (struct event *event; (event = lobby_next(&league->events, turn_seconds));)
        event_load(event);
    pool_wake(league->pool);
    if (league->events.count > 0 && !uv_is_active((uv_handle_t *)league->ticker))
        uv_timer_start(league->ticker, on_tick, TICK_MS, 0);
}

static void on_tick(uv_timer_t *ticker)
{
    struct league *league = ticker->data;
    LIST_EACH (struct event, event, &league->events)
        forecast_warn(league, event);
    advance(league);
}

void league_launch(struct league *league, const struct event_record *record)
{
    list_append(&league->events, &event_create(&league->context, record)->link);
    advance(league);
}

void league_cancel(struct league *league, int64_t id)
{
    LIST_EACH (struct event, event, &league->events)
        if (event->record.id == id)
            event_cancel(event, league->pool);
    advance(league);
}

void league_follow(struct league *league, const struct consequences *consequences)
{
    league->edition++;
    league_cancel(league, consequences->cancelled);
    if (consequences->launched.id)
        league_launch(league, &consequences->launched);
}

void league_rename(struct league *league, const struct buffer *renamings)
{
    LIST_EACH (struct event, event, &league->events)
        buffer_append(&event->renamings, renamings->data, renamings->size);
    advance(league);
}

void league_reveal(struct league *league, int64_t tournament)
{
    LIST_EACH (struct event, event, &league->events)
        if (event->record.number == tournament)
            event->record.is_hidden = false;
}

/* They have the matches' priority, so that on the same cores they take no more than their share. */
struct local_options league_workers_for_people(const struct league *league, size_t least)
{
    size_t size = local_core_count();
    size = size < least ? least : size > MOST_WORKERS_FOR_PEOPLE ? MOST_WORKERS_FOR_PEOPLE : size;
    return (struct local_options){
        size, {!league->config->confinement, .in_background = true}, .one_at_a_time = true};
}

const struct event *league_find(const struct league *league, int64_t id)
{
    LIST_EACH (struct event, event, &league->events)
        if (event->record.id == id)
            return event;
    return NULL;
}

static void on_loaded(struct event *event)
{
    priority_admit(&league_of(event->context)->priority, event);
}

static void on_task_ended(struct event *event, const struct played *played)
{
    struct league *league = league_of(event->context);
    const struct game *game = event->record.game;
    const struct result *result = played->result;
    priority_settle(&league->priority, event, played->expected_seconds,
                    result ? result->seconds : played->expected_seconds);
    league->voided += played->end == TASK_FAILED;
    if (played->end == TASK_FAILED && !result)
        journal("run-voided", "game=%s: it lost three workers with no bot to blame", game->name);
    if (!result)
        return;
    faults_note(&league->faults, played->job, result, played->bots);
    if (played->end != TASK_PLAYED)
        return;
    league_game(league, game)->runs++;
    for (int seat = 0; seat < game->seats && !event_has_secrets(&event->record); seat++)
        league_game(league, game)->forfeits[result->run.finishes[seat].forfeit]++;
}

static void on_published(struct event *event)
{
    struct league *league = league_of(event->context);
    league->edition++;
    if (!event_has_secrets(&event->record))
        hook_add(&league->hook, event->ranking.board);
    if (event->sequel.id)
        list_append(&league->events, &event_create(&league->context, &event->sequel)->link);
}

static void on_changed(struct event_context *context)
{
    advance(league_of(context));
}

static void on_wrote(struct recorder *recorder)
{
    advance(CONTAINER_OF(recorder, struct league, recorder));
}

static void on_applied(struct intake *intake, const struct consequences *consequences)
{
    struct league *league = CONTAINER_OF(intake, struct league, intake);
    league_follow(league, consequences);
    if (league->schedule.agenda.is_waiting)
        schedule_wake(&league->schedule);
}

static void on_caught_up(struct schedule *schedule)
{
    struct league *league = CONTAINER_OF(schedule, struct league, schedule);
    const struct agenda *agenda = &schedule->agenda;
    LIST_EACH (struct event, event, &league->events)
        if (agenda->games[registry_index(event->record.game)].is_over &&
            event_is_provisional(event))
            event_cancel(event, league->pool);
    for (size_t i = 0; i < agenda->started_count; i++)
        league_launch(league, &agenda->started[i]);
    league->edition++;
}

static void on_schedule_failed(struct schedule *schedule, const struct error *error)
{
    if (!CONTAINER_OF(schedule, struct league, schedule)->recorder.is_failing)
        journal("storage-failing", "%s", error->message);
}

/* Before the pool has started, only this machine's are known. */
static size_t count_cores(struct schedule *schedule)
{
    const struct league *league = CONTAINER_OF(schedule, struct league, schedule);
    return league->pool ? pool_cores(league->pool) : league_local_cores(league->config);
}

size_t league_local_cores(const struct config *config)
{
    size_t cores = local_core_count();
    return config->jobs != CONFIG_UNSET && (size_t)config->jobs < cores ? (size_t)config->jobs
                                                                        : cores;
}

/* After an upgrade the engine may differ, and the old engine's results must not count. */
static void resume(struct league *league, struct db *db, struct event_record *record)
{
    record->setting = events_renew_setting(db, record->setting);
    events_change_plan(db, record);
    league_launch(league, record);
}

struct opening {
    struct db_task db_task;
    struct league *league;
    struct event_record started[REGISTRY_MAX_GAMES];
};

static bool open_contest(struct db_task *db_task, struct db *db, struct error *error)
{
    struct league *league = CONTAINER_OF(db_task, struct opening, db_task)->league;
    int64_t now = time(NULL);
    league->secret = metadata_secret(db);
    for (size_t i = 0; i < registry_count(); i++) {
        publish_read_ladder(&league->context.ladders[i], db, registry_game(i));
        enter_opening(db, league->config, registry_game(i), now, &(struct event_record){0});
    }
    for (struct event_record record = {0}; events_next_running(db, &record);)
        resume(league, db, &record);
    for (struct submission waiting = {0}; submissions_next_waiting(db, &waiting);)
        intake_add(&league->intake, &waiting, NULL);
    return true;
}

bool league_init(struct league *league, uv_loop_t *loop, const struct config *config,
                 struct store *store, struct error *error)
{
    *league = (struct league){
        .loop = loop,
        .config = config,
        .store = store,
        .intake = {on_applied, config, store, &league->faults},
        .recorder = {on_wrote, store, config},
        .schedule = {on_caught_up, on_schedule_failed, count_cores, config, store},
        .hook = {loop, config},
        .faults = {config},
        .context = {config, store, &league->recorder, &league->secret,
                    threads_create(loop, RANKING_THREADS), SOURCE_CACHE_IN(config->data),
                    .loaded = on_loaded, .task_ended = on_task_ended, .published = on_published,
                    .changed = on_changed},
        .ticker = loop_timer(loop, league),
    };
    priority_init(&league->priority, &league->events, &league->recorder);
    recorder_start(&league->recorder, loop);
    intake_start(&league->intake, loop, league_workers_for_people(league, TRIAL_WORKERS));
    struct opening opening = {.db_task.work = open_contest, .league = league};
    if (!store_write_now(store, &opening.db_task, error))
        return false;
    schedule_start(&league->schedule, loop);

    size_t size = config->jobs == CONFIG_UNSET ? local_core_count() : (size_t)config->jobs;
    struct local_options local = {size, {!config->confinement, .in_background = true}};
    struct feed *feed = &league->priority.feed;
    league->pool = config->nats.url ? remote_pool_create(loop, &config->nats, local, feed, error)
                                    : local_pool_create(loop, local, feed);
    advance(league);
    return league->pool != NULL;
}

static bool open_games(struct db_task *db_task, struct db *db, struct error *error)
{
    struct opening *opening = CONTAINER_OF(db_task, struct opening, db_task);
    for (size_t i = 0; i < registry_count(); i++)
        if (!enter_opening(db, opening->league->config, registry_game(i), time(NULL),
                           &opening->started[i]))
            opening->started[i].id = 0;
    return true;
}

static void on_games_opened(struct db_task *db_task, const struct error *error)
{
    struct opening *opening = CONTAINER_OF(db_task, struct opening, db_task);
    if (error)
        journal("storage-failing", "%s", error->message);
    for (size_t i = 0; i < REGISTRY_MAX_GAMES && !error; i++)
        if (opening->started[i].id)
            league_launch(opening->league, &opening->started[i]);
    opening->league->edition++;
    free(opening);
}

void league_reconfigure(struct league *league)
{
    struct opening *opening = memory_zeroed(1, sizeof *opening);
    opening->db_task = (struct db_task){.work = open_games, .done = on_games_opened};
    opening->league = league;
    store_write(league->store, &opening->db_task);
    faults_forget_mended(&league->faults);
    recorder_fit(&league->recorder);
    schedule_wake(&league->schedule);
}

void league_stop(struct league *league)
{
    struct pool *pool = league->pool;
    league->pool = NULL;
    pool_close(pool);
    intake_stop(&league->intake);
    threads_destroy(league->context.threads);
    league->context.threads = NULL;
    schedule_stop(&league->schedule);
    hook_stop(&league->hook);
    recorder_stop(&league->recorder);
    loop_release(league->ticker);
    league->ticker = NULL;
}

void league_finish(struct league *league)
{
    for (struct event *event; (event = LIST_POP(&league->events, struct event));)
        event_destroy(event);
    intake_finish(&league->intake);
    faults_finish(&league->faults);
    for (size_t i = 0; i < registry_count(); i++) {
        content_release(league->games[i].board);
        ladder_finish(&league->context.ladders[i]);
    }
}

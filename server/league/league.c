#include "server/league/league.h"

#include "server/documents/board.h"
#include "server/pool/remote/coordinator/remote.h"
#include "server/store/accounts.h"
#include "server/store/metadata.h"
#include "server/util/journal.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <time.h>

enum { RETRY_MS = 2000, QUEUE_WORKERS = 3 };

static bool is_provisional(const struct event *event)
{
    return event->record.kind == EVENT_PROVISIONAL;
}

/* Provisional matches go first, and among them those that have had the least time. */
static bool goes_before(const struct event *a, const struct event *b)
{
    return is_provisional(a) != is_provisional(b) ? is_provisional(a) : a->served < b->served;
}

static struct league *league_of(struct event_context *context)
{
    return CONTAINER_OF(context, struct league, context);
}

/*
 * A newcomer starts level with the least served event of its kind. If it started at zero, an
 * account could keep the workers to itself by submitting again and again.
 */
static void on_loaded(struct event *newcomer)
{
    const struct event *least = NULL;
    LIST_EACH (struct event, event, &league_of(newcomer->context)->events)
        if (event_has_tasks(event) && is_provisional(event) == is_provisional(newcomer) &&
            (!least || event->served < least->served))
            least = event;
    newcomer->served = least ? least->served : 0;
}

static struct task *next_task(struct feed *feed)
{
    struct league *league = CONTAINER_OF(feed, struct league, feed);
    while (!recorder_is_full(&league->recorder)) {
        struct event *best = NULL;
        LIST_EACH (struct event, event, &league->events)
            if (event_has_tasks(event) && (!best || goes_before(event, best)))
                best = event;
        if (!best)
            break;
        struct task *task = event_next_task(best);
        if (task)
            return task;
    }
    return NULL;
}

static bool is_urgent(struct feed *feed)
{
    LIST_EACH (struct event, event, &CONTAINER_OF(feed, struct league, feed)->events)
        if (is_provisional(event) && event_has_tasks(event))
            return true;
    return false;
}

static void on_trouble(struct feed *feed, const char *message)
{
    journal("worker-trouble", "%s", message);
}

/* A game plays one tournament at a time, and an account one bot's provisional matches. */
static bool has_its_turn(struct league *league, const struct event *event)
{
    LIST_EACH (struct event, earlier, &league->events) {
        if (earlier == event)
            break;
        const struct event_record *a = &earlier->record;
        const struct event_record *b = &event->record;
        if (!earlier->is_cancelled && a->account == b->account &&
            (a->account || a->game == b->game))
            return false;
    }
    return true;
}

static bool is_spent(const struct event *event)
{
    bool is_idle =
        event->phase == PHASE_WAITING || (event->phase == PHASE_PLAYING && event->unrecorded == 0);
    return event->phase == PHASE_OVER || (event->is_cancelled && is_idle);
}

/* Moves every event on as far as it can go without a worker. */
static void advance(struct league *league)
{
    if (!league->pool)
        return;
    LIST_EACH (struct event, event, &league->events) {
        if (is_spent(event)) {
            list_remove(&league->events, &event->link);
            event_destroy(event);
        } else if (event->phase == PHASE_WAITING && has_its_turn(league, event)) {
            event_load(event);
        } else {
            event_publish_if_complete(event);
        }
    }
    pool_wake(league->pool);
}

static void on_retry(uv_timer_t *timer)
{
    advance(timer->data);
}

static void retry_later(struct league *league, const struct error *error)
{
    if (!league->recorder.is_failing)
        journal("storage-failing", "%s", error->message);
    if (league->retry)
        uv_timer_start(league->retry, on_retry, RETRY_MS, 0);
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
            event->is_cancelled = true;
    advance(league);
}

void league_follow(struct league *league, const struct consequences *consequences)
{
    league_cancel(league, consequences->cancelled);
    if (consequences->launched.id)
        league_launch(league, &consequences->launched);
}

const struct event *league_find(const struct league *league, int64_t id)
{
    LIST_EACH (struct event, event, &league->events)
        if (event->record.id == id)
            return event;
    return NULL;
}

static void on_played(struct event *event, const struct run *run)
{
    struct league *league = league_of(event->context);
    const struct game *game = event->record.game;
    if (!run) {
        journal("run-voided", "game=%s: it lost three workers with no bot to blame", game->name);
        league->voided++;
        return;
    }
    league_game(league, game)->runs++;
    for (int seat = 0; seat < game->seats; seat++)
        league_game(league, game)->forfeits[run->finishes[seat].forfeit]++;
}

/* Takes over `board`. */
static void show_board(struct league *league, const struct game *game, struct buffer *board)
{
    struct league_game *shown = league_game(league, game);
    buffer_finish(&shown->board);
    shown->board = *board;
    shown->board_hash = digest_of(board->data, board->size);
    *board = (struct buffer){0};
}

static void on_published(struct event *event)
{
    show_board(league_of(event->context), event->record.game, &event->board);
}

static void on_event_failed(struct event *event, const struct error *error)
{
    retry_later(league_of(event->context), error);
}

static void on_changed(struct event_context *context)
{
    advance(league_of(context));
}

static void on_wrote(struct recorder *recorder)
{
    advance(CONTAINER_OF(recorder, struct league, recorder));
}

static void on_due(struct schedule *schedule, const struct event_record *record)
{
    league_launch(CONTAINER_OF(schedule, struct league, schedule), record);
}

static void on_schedule_failed(struct schedule *schedule, const struct error *error)
{
    retry_later(CONTAINER_OF(schedule, struct league, schedule), error);
}

void league_read_board(struct db *db, const struct game *game, const struct event_record *record,
                       struct buffer *board)
{
    if (record->id) {
        events_read_board(db, record->id, board);
        return;
    }
    json_t *empty = board_create_empty(game);
    json_write(empty, board);
    json_decref(empty);
}

static void open_game(struct league *league, struct db *db, const struct game *game, int64_t now)
{
    const struct config *config = league->config;
    struct event_record record;
    struct buffer board = {0};
    events_find_last_tournament(db, game, &record);
    league_read_board(db, game, &record, &board);
    show_board(league, game, &board);

    struct error too_few;
    if (config_of_game(config, game)->enabled && !metadata_get(db, METADATA_CLOSED_AT) &&
        enter_house_bots(db, game, config->house_bots, now) && record.id == 0)
        enter_tournament(db, config, game, EVENT_OPENING, now, &record, &too_few);
}

/* After an upgrade the engine may differ, and the old engine's results must not count. */
static void resume(struct league *league, struct db *db, struct event_record *record)
{
    struct setting setting;
    if (events_read_setting(db, record->setting, &setting, NULL)) {
        record->setting = events_intern_setting(db, &setting);
        events_change_setting(db, record->id, record->setting);
        league_launch(league, record);
    }
    setting_finish(&setting);
}

struct opening {
    struct db_task db_task;
    struct league *league;
};

static bool open_contest(struct db_task *db_task, struct db *db, struct error *error)
{
    struct league *league = CONTAINER_OF(db_task, struct opening, db_task)->league;
    int64_t now = time(NULL);
    league->secret = metadata_secret(db);
    for (size_t i = 0; i < registry_count(); i++)
        open_game(league, db, registry_game(i), now);
    for (struct event_record record = {0}; events_next_running(db, &record);)
        resume(league, db, &record);
    return true;
}

bool league_init(struct league *league, uv_loop_t *loop, const struct config *config,
                 struct store *store, struct error *error)
{
    *league = (struct league){
        .loop = loop,
        .config = config,
        .store = store,
        .feed = {next_task, on_trouble, is_urgent},
        .recorder = {on_wrote, store, config->retention_mb << 20},
        .schedule = {on_due, on_schedule_failed, config, store},
        .context = {config, store, &league->recorder, &league->secret, .loaded = on_loaded,
                    .played = on_played, .published = on_published, .failed = on_event_failed,
                    .changed = on_changed},
        .retry = loop_timer(loop, league),
    };
    struct worker_options workers = {.unconfined = !config->confinement};
    recorder_start(&league->recorder, loop);
    struct local_options for_people = {QUEUE_WORKERS, workers, .one_at_a_time = true};
    task_queue_start(&league->trials, loop, for_people);
    task_queue_start(&league->tries, loop, for_people);
    struct opening opening = {.db_task.work = open_contest, .league = league};
    if (!store_write_now(store, &opening.db_task, error))
        return false;
    schedule_start(&league->schedule, loop);

    workers.in_background = true;
    size_t size = config->jobs == CONFIG_UNSET ? local_core_count() : (size_t)config->jobs;
    struct local_options local = {size, workers};
    league->pool = config->nats.url
                       ? remote_pool_create(loop, &config->nats, local, &league->feed, error)
                       : local_pool_create(loop, local, &league->feed);
    advance(league);
    return league->pool != NULL;
}

void league_stop(struct league *league)
{
    struct pool *pool = league->pool;
    league->pool = NULL;
    pool_close(pool);
    task_queue_stop(&league->trials);
    task_queue_stop(&league->tries);
    schedule_stop(&league->schedule);
    recorder_stop(&league->recorder);
    loop_release(league->retry);
    league->retry = NULL;
}

void league_finish(struct league *league)
{
    for (struct event *event; (event = LIST_POP(&league->events, struct event));)
        event_destroy(event);
    for (size_t i = 0; i < registry_count(); i++)
        buffer_finish(&league->games[i].board);
}

#include "server/league/schedule.h"

#include "server/league/closing.h"
#include "server/store/metadata.h"
#include "server/store/submissions.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <time.h>

enum {
    LONGEST_SLEEP_SECONDS = 60, /* timers do not notice the clock being set, or a suspend */
    RETRY_MS = 1000,
    WAITING_MS = 100,
    /* A new zone or time can put the last night this far ahead. Only a wrong clock does more. */
    MOST_NIGHTS_AHEAD = 2,
};

static bool may_start(struct db *db, int64_t due, int64_t stored_until, struct agenda *agenda)
{
    agenda->is_waiting = stored_until < due || submissions_count_waiting(db, 0, due) > 0;
    return !agenda->is_waiting;
}

static void start_all(struct db *db, const struct config *config, enum event_kind kind, int64_t now,
                      struct agenda *agenda)
{
    for (size_t i = 0; i < registry_count(); i++) {
        struct error too_few;
        if (config->games[i].enabled && events_count_running(db, registry_game(i), kind) == 0)
            agenda->started_count +=
                enter_tournament(db, config, registry_game(i), kind, now,
                                 &agenda->started[agenda->started_count], &too_few);
    }
}

static void keep_nights(struct db *db, const struct config *config, int64_t now,
                        int64_t stored_until, struct agenda *agenda)
{
    int64_t due = calendar_last_night(now, config->schedule.time);
    int64_t last = metadata_get(db, METADATA_LAST_NIGHT);
    if (last > calendar_add_days(due, MOST_NIGHTS_AHEAD))
        last = 0;
    if (due > last) {
        int64_t moment = calendar_night_of(due, config->schedule.time);
        if (last > 0 && !may_start(db, moment, stored_until, agenda)) {
            agenda->next_run = moment;
            return;
        }
        if (last > 0) /* a new contest has missed nothing */
            start_all(db, config, EVENT_NIGHTLY, now, agenda);
        metadata_set(db, METADATA_LAST_NIGHT, last = due);
    }
    int64_t next = calendar_night_of(calendar_add_days(last, 1), config->schedule.time);
    if (agenda->closes_at == 0 || next < agenda->closes_at)
        agenda->next_run = next;
}

/* An organiser who moves the end reopens the contest, which then closes again in its time. */
static void keep_close(struct db *db, const struct config *config, int64_t now,
                       int64_t stored_until, struct agenda *agenda)
{
    bool has_final = metadata_get(db, METADATA_CLOSED_AT) != 0;
    if (agenda->is_closed)
        events_cancel_provisional(db);
    if (!agenda->is_closed && has_final)
        metadata_set(db, METADATA_CLOSED_AT, 0);
    if (agenda->is_closed && !has_final && may_start(db, agenda->closes_at, stored_until, agenda)) {
        metadata_set(db, METADATA_CLOSED_AT, now);
        start_all(db, config, EVENT_FINAL, now, agenda);
    }
}

void schedule_catch_up(struct db *db, const struct config *config, int64_t now,
                       int64_t stored_until, struct agenda *agenda)
{
    if (metadata_get(db, METADATA_LAST_SUBMISSION) == 0)
        metadata_set(db, METADATA_LAST_SUBMISSION, now);
    *agenda = (struct agenda){.closes_at = closing_time(db, config),
                              .is_closed = closing_has_passed(db, config, now)};
    keep_close(db, config, now, stored_until, agenda);
    if (config->schedule.nightly && !agenda->is_closed)
        keep_nights(db, config, now, stored_until, agenda);
}

static bool catch_up(struct db_task *db_task, struct db *db, struct error *error)
{
    struct schedule *schedule = CONTAINER_OF(db_task, struct schedule, db_task);
    schedule_catch_up(db, schedule->config, schedule->now, schedule->stored_until,
                      &schedule->draft);
    return true;
}

/* Writes keep their order, so what has been sent to the store by now is there for the next one. */
static void read_clock(struct schedule *schedule)
{
    schedule->now = time(NULL);
    schedule->stored_until = schedule->oldest_arrival ? schedule->oldest_arrival : schedule->now;
}

static void on_timer(uv_timer_t *timer)
{
    struct schedule *schedule = timer->data;
    read_clock(schedule);
    store_write(schedule->store, &schedule->db_task);
}

static uint64_t milliseconds_to_sleep(const struct agenda *agenda)
{
    if (agenda->is_waiting)
        return WAITING_MS;
    int64_t now = time(NULL);
    int64_t wake = now + LONGEST_SLEEP_SECONDS;
    if (agenda->next_run && agenda->next_run < wake)
        wake = agenda->next_run;
    if (!agenda->is_closed && agenda->closes_at && agenda->closes_at < wake)
        wake = agenda->closes_at;
    return wake > now ? (uint64_t)(wake - now) * 1000 : 0;
}

static void on_caught_up(struct db_task *db_task, const struct error *error)
{
    struct schedule *schedule = CONTAINER_OF(db_task, struct schedule, db_task);
    if (error) {
        schedule->failed(schedule, error);
    } else {
        if (schedule->draft.is_closed && !schedule->agenda.is_closed)
            journal("contest-closed", "no more submissions are taken");
        schedule->agenda = schedule->draft;
        schedule->caught_up(schedule);
    }
    if (schedule->timer)
        uv_timer_start(schedule->timer, on_timer,
                       error ? RETRY_MS : milliseconds_to_sleep(&schedule->agenda), 0);
}

void schedule_wake(struct schedule *schedule)
{
    if (schedule->timer && uv_is_active((uv_handle_t *)schedule->timer))
        uv_timer_start(schedule->timer, on_timer, 0, 0);
}

void schedule_start(struct schedule *schedule, uv_loop_t *loop)
{
    schedule->timer = loop_timer(loop, schedule);
    schedule->db_task = (struct db_task){.work = catch_up, .done = on_caught_up};
    struct error error;
    read_clock(schedule);
    bool saved = store_write_now(schedule->store, &schedule->db_task, &error);
    on_caught_up(&schedule->db_task, saved ? NULL : &error);
}

void schedule_stop(struct schedule *schedule)
{
    loop_release(schedule->timer);
    schedule->timer = NULL;
}

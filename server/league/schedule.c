#include "server/league/schedule.h"

#include "server/store/metadata.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"
#include "server/util/loop.h"

#include <time.h>

enum {
    LONGEST_SLEEP_SECONDS = 60, /* timers do not notice the clock being set, or a suspend */
    RETRY_SECONDS = 1,
    /* A new zone or time can put the last night this far ahead. Only a wrong clock does more. */
    MOST_NIGHTS_AHEAD = 2,
};

int64_t schedule_closing_time(struct db *db, const struct config *config)
{
    const struct schedule_config *plan = &config->schedule;
    if (plan->close_after_idle_days == 0)
        return plan->closes_at;
    int64_t idle =
        metadata_get(db, METADATA_LAST_SUBMISSION) + plan->close_after_idle_days * SECONDS_A_DAY;
    return plan->closes_at && plan->closes_at < idle ? plan->closes_at : idle;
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
                        struct agenda *agenda)
{
    int64_t due = calendar_last_night(now, config->schedule.time);
    int64_t last = metadata_get(db, METADATA_LAST_NIGHT);
    if (last > calendar_add_days(due, MOST_NIGHTS_AHEAD))
        last = 0;
    if (due > last) {
        if (last > 0) /* a new contest has missed nothing */
            start_all(db, config, EVENT_NIGHTLY, now, agenda);
        metadata_set(db, METADATA_LAST_NIGHT, last = due);
    }
    int64_t next = calendar_night_of(calendar_add_days(last, 1), config->schedule.time);
    if (agenda->closes_at == 0 || next < agenda->closes_at)
        agenda->next_run = next;
}

void schedule_catch_up(struct db *db, const struct config *config, int64_t now,
                       struct agenda *agenda)
{
    if (metadata_get(db, METADATA_LAST_SUBMISSION) == 0)
        metadata_set(db, METADATA_LAST_SUBMISSION, now);
    *agenda = (struct agenda){.closes_at = schedule_closing_time(db, config)};
    agenda->is_closed = agenda->closes_at && agenda->closes_at <= now;

    /* An organiser who moves the end reopens the contest, which then closes again in its time. */
    if (agenda->is_closed != (metadata_get(db, METADATA_CLOSED_AT) != 0)) {
        metadata_set(db, METADATA_CLOSED_AT, agenda->is_closed ? now : 0);
        if (agenda->is_closed)
            start_all(db, config, EVENT_FINAL, now, agenda);
    }
    if (config->schedule.nightly && !agenda->is_closed)
        keep_nights(db, config, now, agenda);
}

static bool catch_up(struct db_task *db_task, struct db *db, struct error *error)
{
    struct schedule *schedule = CONTAINER_OF(db_task, struct schedule, db_task);
    schedule_catch_up(db, schedule->config, time(NULL), &schedule->draft);
    return true;
}

static void on_timer(uv_timer_t *timer)
{
    struct schedule *schedule = timer->data;
    store_write(schedule->store, &schedule->db_task);
}

static int64_t seconds_to_sleep(const struct agenda *agenda)
{
    int64_t now = time(NULL);
    int64_t wake = now + LONGEST_SLEEP_SECONDS;
    if (agenda->next_run && agenda->next_run < wake)
        wake = agenda->next_run;
    if (!agenda->is_closed && agenda->closes_at && agenda->closes_at < wake)
        wake = agenda->closes_at;
    return wake > now ? wake - now : 0;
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
        for (size_t i = 0; i < schedule->agenda.started_count; i++)
            schedule->launch(schedule, &schedule->agenda.started[i]);
    }
    int64_t seconds = error ? RETRY_SECONDS : seconds_to_sleep(&schedule->agenda);
    if (schedule->timer)
        uv_timer_start(schedule->timer, on_timer, (uint64_t)seconds * 1000, 0);
}

void schedule_start(struct schedule *schedule, uv_loop_t *loop)
{
    schedule->timer = loop_timer(loop, schedule);
    schedule->db_task = (struct db_task){.work = catch_up, .done = on_caught_up};
    struct error error;
    bool saved = store_write_now(schedule->store, &schedule->db_task, &error);
    on_caught_up(&schedule->db_task, saved ? NULL : &error);
}

void schedule_stop(struct schedule *schedule)
{
    loop_release(schedule->timer);
    schedule->timer = NULL;
}

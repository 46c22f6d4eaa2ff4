#include "server/league/schedule.h"

#include "server/league/closing.h"
#include "server/league/fitting.h"
#include "server/league/rounds.h"
#include "server/store/events/tournaments.h"
#include "server/store/metadata.h"
#include "server/store/people/erasure.h"
#include "server/store/submissions.h"
#include "server/util/calendar.h"
#include "server/util/journal.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

enum {
    LONGEST_SLEEP_SECONDS = 60, /* timers do not notice the clock being set, or a suspend */
    RETRY_MS = 1000,
    WAITING_MS = 100,
    /* A new zone or time can put the last night this far ahead. Only a wrong clock does more. */
    MOST_NIGHTS_AHEAD = 2,
    /* Results of matches that were cancelled by an erasure may be on their way for so long. */
    ERASURE_DELAY_SECONDS = 1,
};

/* One look at the clock. */
struct look {
    struct db *db;
    const struct config *config;
    int64_t now, stored_until;
    int64_t awaited, looked_at; /* the last look's `next_run`, and its time */
    struct agenda *agenda;
};

static void look_again_at(const struct look *look, int64_t moment)
{
    if (moment > look->now && moment < look->agenda->next_look)
        look->agenda->next_look = moment;
}

static bool is_open(const struct look *look, size_t game, int64_t moment)
{
    return config_has_opened(&look->config->games[game], moment) &&
           !closing_has_passed(look->agenda->games[game].closes_at, moment);
}

static void plan_run(const struct look *look, int64_t moment)
{
    struct agenda *agenda = look->agenda;
    for (size_t i = 0; i < registry_count(); i++)
        if (is_open(look, i, moment) && (agenda->next_run == 0 || moment < agenda->next_run))
            agenda->next_run = moment;
    look_again_at(look, moment);
}

static bool may_start(const struct look *look, int64_t due)
{
    bool waits = look->stored_until < due || submissions_count_waiting(look->db, 0, due) > 0;
    look->agenda->is_waiting |= waits;
    return !waits;
}

/* Nights and periodic tournaments do not pile up. */
static bool is_skipped(struct db *db, const struct game *game, enum event_kind kind)
{
    return events_count_running(db, game, EVENT_NIGHTLY) > 0 ||
           events_count_running(db, game, kind) > 0;
}

/*
 * False if it must wait. With no `last`, the contest is new and has missed nothing. One that nobody
 * was waiting for, as after a stop, takes the bots as they are now. It is fitted into the time
 * until the `next`, or if it starts late, a quarter of the usual time at least.
 */
static bool start_recurring(const struct look *look, enum event_kind kind, int64_t due,
                            int64_t last, int64_t next)
{
    struct agenda *agenda = look->agenda;
    if (last > 0 && !may_start(look, due)) {
        plan_run(look, due);
        return false;
    }
    int64_t cut_off = look->awaited && look->awaited <= due ? due : FIELD_NOW;
    size_t first = agenda->started_count;
    for (size_t i = 0; i < registry_count() && last > 0; i++) {
        struct error too_few;
        if (is_open(look, i, look->now) && !is_skipped(look->db, registry_game(i), kind))
            agenda->started_count +=
                enter_tournament(look->db, look->config, registry_game(i), kind, cut_off, look->now,
                                 &agenda->started[agenda->started_count], &too_few);
    }
    double seconds = fmax((double)(next - look->now), (double)(next - due) / 4);
    if (agenda->cores > 0)
        fitting_sample(look->db, &agenda->started[first], agenda->started_count - first,
                       seconds * (double)agenda->cores);
    return true;
}

static void keep_nights(const struct look *look)
{
    int64_t time = look->config->schedule.time;
    int64_t due = calendar_last_night(look->now, time);
    int64_t last = metadata_get(look->db, METADATA_LAST_NIGHT);
    if (last > calendar_add_days(due, MOST_NIGHTS_AHEAD))
        last = 0;
    /* If the clock was not set back, then the night was moved to later today. */
    bool is_moved = last > due && metadata_get(look->db, METADATA_LAST_NIGHT_AT) <= look->now;
    int64_t due_at = calendar_night_of(due, time);
    if (is_moved || (due > last &&
                     start_recurring(look, EVENT_NIGHTLY, due_at, last, due_at + SECONDS_A_DAY))) {
        metadata_set(look->db, METADATA_LAST_NIGHT, last = due);
        metadata_set(look->db, METADATA_LAST_NIGHT_AT, due_at);
    }
    int64_t next = calendar_night_of(calendar_add_days(due > last ? due : last, 1), time);
    plan_run(look, next);
    look->agenda->next_night = look->agenda->next_run;
}

static void keep_periods(const struct look *look)
{
    int64_t period = look->config->schedule.every_minutes * 60;
    int64_t due = look->now - look->now % period;
    int64_t last = metadata_get(look->db, METADATA_LAST_PERIOD);
    if (last > look->now + period) /* the clock was wrong */
        last = 0;
    if (due > last && start_recurring(look, EVENT_PERIODIC, due, last, due + period))
        metadata_set(look->db, METADATA_LAST_PERIOD, due);
    plan_run(look, due + period);
}

static void log_changes(const json_t *affected)
{
    size_t index;
    const json_t *row;
    json_array_foreach (affected, index, row)
        journal("marks-changing", "tournament=%" PRId64 " account=%s seeds=%s",
                json_get_integer(row, "tournament"), json_get_text(row, "account"),
                json_get_flag(row, "fresh_seeds") ? "fresh" : "kept");
}

static bool play_round(const struct look *look, const struct round_record *round,
                       const struct game *game, struct event_record *record)
{
    struct error needless;
    json_t *affected = json_array();
    affected_add_round(affected, look->db, game, round, look->now);
    bool has_started =
        league_enter_round(look->db, look->config, game, round, look->now, record, &needless);
    if (has_started)
        log_changes(affected);
    json_decref(affected);
    return has_started;
}

/* A knock-out starts as its round finishes, unless it was put into the schedule only afterwards. */
static bool play_late_knockout(const struct look *look, const struct round_record *round,
                               const struct game *game, struct event_record *record)
{
    struct event_record result;
    return tournaments_find_latest(look->db, game, round->id, &result) &&
           result.state == EVENT_FINISHED && enter_sequel(look->db, result.id, look->now, record);
}

static void start_round(const struct look *look, const struct round_record *round)
{
    struct agenda *agenda = look->agenda;
    for (size_t i = 0; i < registry_count(); i++) {
        const struct game *game = registry_game(i);
        struct event_record *record = &agenda->started[agenda->started_count];
        if (look->config->games[i].enabled && rounds_plays(look->db, round->id, game))
            agenda->started_count +=
                (!round->is_settled && play_round(look, round, game, record)) ||
                play_late_knockout(look, round, game, record);
    }
    if (!round->is_settled)
        rounds_settle(look->db, round->id);
}

/* A round is due when its last extension ends. What the agenda has no room for is next. */
static void keep_rounds(const struct look *look)
{
    const struct round_list *rounds = &look->agenda->rounds;
    for (const struct round_record *round = rounds->items; round < rounds->items + rounds->count;
         round++) {
        int64_t extended = rounds_last_extension(look->db, 0, round->id);
        int64_t due = extended > round->deadline ? extended : round->deadline;
        look->agenda->rounds_due[round - rounds->items] = due;
        look_again_at(look, round->deadline);
        look_again_at(look, due);
        if (!round->deadline || due > look->now)
            continue;
        if (round->is_settled ? !round->knockout
                              : !may_start(look, due > round->cut_off ? due : round->cut_off))
            continue;
        if (look->agenda->started_count + registry_count() > COUNT_OF(look->agenda->started))
            look->agenda->is_waiting = true;
        else
            start_round(look, round);
    }
}

static void keep_term(const struct look *look, size_t index)
{
    struct agenda *agenda = look->agenda;
    const struct game *game = registry_game(index);
    int64_t opens_at = look->config->games[index].opens_at;
    int64_t closes_at = closing_time(look->db, look->config, game);
    int64_t over_at = closing_time_of(look->db, look->config, game, 0);
    agenda->games[index] =
        (struct game_term){closes_at, over_at, closing_has_passed(closes_at, look->now),
                           closing_has_passed(over_at, look->now)};
    agenda->is_closed &= agenda->games[index].is_closed || !look->config->games[index].enabled;
    look_again_at(look, opens_at);
    if (opens_at > look->looked_at)
        agenda->started_count += enter_opening(look->db, look->config, game, look->now,
                                               &agenda->started[agenda->started_count]);
    if (agenda->games[index].is_over)
        events_cancel_provisional(look->db, game);
}

void schedule_catch_up(struct db *db, const struct config *config, int64_t now,
                       int64_t stored_until, struct agenda *agenda)
{
    const struct look look = {
        db, config, now, stored_until, agenda->next_run, agenda->looked_at, .agenda = agenda};
    if (metadata_get(db, METADATA_LAST_SUBMISSION) == 0)
        metadata_set(db, METADATA_LAST_SUBMISSION, now);
    league_adopt_rounds(db, config, now);
    *agenda = (struct agenda){.cores = agenda->cores,
                              .next_look = now + LONGEST_SLEEP_SECONDS,
                              .looked_at = now,
                              .closes_at = closing_of_schedule(db, config),
                              .is_closed = true};
    for (size_t i = 0; i < registry_count(); i++)
        keep_term(&look, i);
    rounds_list(db, &agenda->rounds);
    if (config->schedule.nightly && !agenda->is_closed)
        keep_nights(&look);
    if (config->schedule.every_minutes && !agenda->is_closed)
        keep_periods(&look);
    keep_rounds(&look);
    if (erasure_sweep(db, now - ERASURE_DELAY_SECONDS))
        look_again_at(&look, now + ERASURE_DELAY_SECONDS);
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
    schedule->draft = schedule->agenda;
    schedule->draft.cores = schedule->count_cores(schedule);
    schedule->now = time(NULL);
    schedule->stored_until = schedule->oldest_arrival ? schedule->oldest_arrival : schedule->now;
}

static void on_timer(uv_timer_t *timer)
{
    struct schedule *schedule = timer->data;
    schedule->is_woken = false;
    read_clock(schedule);
    store_write(schedule->store, &schedule->db_task);
}

static uint64_t milliseconds_to_sleep(const struct schedule *schedule)
{
    int64_t seconds = schedule->agenda.next_look - time(NULL);
    if (schedule->is_woken || seconds <= 0)
        return 0;
    if (schedule->agenda.is_waiting)
        return WAITING_MS;
    return (uint64_t)(seconds < LONGEST_SLEEP_SECONDS ? seconds : LONGEST_SLEEP_SECONDS) * 1000;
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
                       error ? RETRY_MS : milliseconds_to_sleep(schedule), 0);
}

void schedule_wake(struct schedule *schedule)
{
    schedule->is_woken = true;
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

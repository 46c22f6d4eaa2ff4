/* An event's runs: which to hand out, and what to do with each result. */
#include "server/league/events/event.h"
#include "server/league/events/knockout.h"
#include "server/util/loop.h"

#include <math.h>
#include <stdlib.h>

/* The store hears of a cost once it has moved by this part, and of time used once by a second. */
static const double NOTABLE_CHANGE = 0.25;

/* See is_being_measured. */
enum { MOST_UNMEASURED_TASKS = 2 };

/* One run on its way: from the event to the pool, and then to the recorder. */
struct event_task {
    struct link link;
    struct task task;
    struct event *event;
    struct fixture fixture; /* of a round robin */
    struct bout bout;       /* of a knock-out */
    struct seed seed;
    double expected_seconds, handed_out_at;
    struct pending_result pending;
};

static void release_task(struct pending_result *pending)
{
    struct event_task *task = CONTAINER_OF(pending, struct event_task, pending);
    task->event->unrecorded--;
    buffer_finish(&pending->result);
    free(task);
}

static void note_costs(struct event_task *task, const struct result *result)
{
    struct event *event = task->event;
    int seats = event->record.game->seats;
    const uint32_t *seated = round_robin_seated(&event->robin, &task->fixture);
    for (int seat = 0; seat < seats; seat++) {
        if (task->fixture.benched & seat_bit(seat))
            continue;
        struct cost *cost = &event->robin.players[seated[seat]].cost;
        struct cost *saved = &event->saved_costs[seated[seat]];
        cost_note(cost, cost_of_seat(result, seats, seat));
        if (saved->runs == 0 ||
            fabs(cost->seconds - saved->seconds) > NOTABLE_CHANGE * saved->seconds)
            task->pending.costs[seat] = *saved = *cost;
    }
    double before = event->seconds;
    event->seconds += result->seconds;
    if (event_is_provisional(event) && floor(event->seconds) > before)
        task->pending.event_seconds = event->seconds;
}

static bool is_all_settled(const struct event *event)
{
    return event_is_knockout(event) ? bracket_is_decided(&event->bracket)
                                    : event->robin.done == event->robin.total;
}

/* The event's last result is written at once, since somebody may be waiting for the board. */
static void record_result(struct event_task *task, const struct result *result)
{
    struct event *event = task->event;
    if (!event_is_knockout(event))
        note_costs(task, result);
    result_encode(result, event->record.game, &task->pending.result);
    recorder_add(event->context->recorder, &task->pending, is_all_settled(event));
}

static void name_bots(const struct event_task *task, const char *names[])
{
    const struct event *event = task->event;
    const struct entrant *bots[GAME_MAX_SEATS];
    if (event_is_knockout(event))
        bracket_seat(&event->bracket, &task->bout, bots);
    else
        round_robin_seat(&event->robin, &task->fixture, bots);
    for (int seat = 0; seat < event->record.game->seats; seat++)
        names[seat] = bots[task->bout.run + seat]->name;
}

static void settle(struct event_task *task, const struct run *run)
{
    if (event_is_knockout(task->event))
        bracket_settle(&task->event->bracket, &task->bout, run);
    else
        round_robin_settle(&task->event->robin, &task->fixture, run);
}

static void on_played(struct task *played, enum task_end end, struct result *result)
{
    struct event_task *task = CONTAINER_OF(played, struct event_task, task);
    struct event *event = task->event;
    struct event_context *context = event->context;
    list_remove(&event->tasks, &task->link);
    event->seconds_in_play -= task->expected_seconds;
    event->lacks_tasks = event->lacks_short_tasks = false;
    for (int seat = 0; seat < job_game(&played->job)->seats; seat++)
        source_cache_rest(played->job.sources[seat]);
    struct played report = {end, &played->job, result, task->expected_seconds};
    name_bots(task, report.bots);
    context->task_ended(event, &report);
    if (end != TASK_ABANDONED)
        settle(task, end == TASK_PLAYED ? &result->run : NULL);
    if (end == TASK_PLAYED) {
        record_result(task, result);
    } else {
        release_task(&task->pending);
        context->changed(context);
    }
}

static bool has_a_match(const struct event *event)
{
    size_t newcomer = entrants_focus(&event->entrants);
    for (size_t i = 0; i < event->entrants.count; i++)
        if (i != newcomer && record_matches(round_robin_record(&event->robin, newcomer, i)) > 0)
            return true;
    return false;
}

/* It was expected to be short, and has turned out not to be. */
static bool has_overrun(const struct event_task *task)
{
    return task->expected_seconds <= POOL_SHORT_SECONDS &&
           loop_seconds() - task->handed_out_at > POOL_OVERRUN_SECONDS;
}

/*
 * A newcomer plays one run at a time until its cost is known. If that run overruns, the opponent
 * may be the heavy one, so it tries another.
 */
static bool is_being_measured(const struct event *event)
{
    const struct event_task *last = LIST_MEMBER(event->tasks.last, struct event_task);
    return last && event_is_provisional(event) &&
           event->robin.players[event->robin.focus].cost.runs == 0 &&
           (!has_overrun(last) || event->tasks.count >= MOST_UNMEASURED_TASKS);
}

bool event_may_have_task(const struct event *event, bool is_short)
{
    return event->phase == PHASE_PLAYING && !event->is_cancelled &&
           !(is_short ? event->lacks_short_tasks : event->lacks_tasks) && !is_being_measured(event);
}

/* A match must fit in what is left of the budget, but for the first, which a rank needs. */
static bool choose_provisional(struct event *event, bool is_short, struct fixture *fixture)
{
    if (!event_may_have_task(event, is_short))
        return false;
    double longest = is_short ? POOL_SHORT_SECONDS : INFINITY;
    double left = (double)event->context->config->provisional_seconds - event->seconds -
                  event->seconds_in_play;
    bool found = matchmaker_choose(&event->matchmaker, fmin(left, longest), fixture) ||
                 (event->tasks.count == 0 && !has_a_match(event) &&
                  matchmaker_choose(&event->matchmaker, longest, fixture));
    event->lacks_short_tasks |= !found;
    event->lacks_tasks |= !found && !is_short;
    return found;
}

static bool hand_out(struct event *event, bool is_short, struct fixture *fixture)
{
    if (!event_is_provisional(event)) {
        event->lacks_tasks = !round_robin_next(&event->robin, fixture);
        return !event->lacks_tasks;
    }
    if (!choose_provisional(event, is_short, fixture))
        return false;
    round_robin_hand_out(&event->robin, fixture);
    return true;
}

/* A guess is never taken for quick, so that the pool queues nothing behind it. */
static double expected_seconds(const struct round_robin *robin, const struct fixture *fixture)
{
    double seconds = round_robin_expected_seconds(robin, fixture);
    for (int seat = 0; seat < robin->game->seats; seat++)
        if (robin->players[round_robin_seated(robin, fixture)[seat]].cost.runs == 0)
            seconds = fmax(seconds, POOL_SHORT_SECONDS);
    return seconds;
}

static struct event_task *next_fixture(struct event *event, bool is_short)
{
    struct fixture fixture;
    if (!hand_out(event, is_short, &fixture))
        return NULL;
    struct event_task *task = memory_zeroed(1, sizeof *task);
    task->fixture = fixture;
    task->task.job = round_robin_job(&event->robin, &fixture, &event->entrants.setting);
    task->expected_seconds = expected_seconds(&event->robin, &fixture);
    task->pending.pairing = entrants_pairing_of(&event->entrants, &event->robin, &fixture);
    task->pending.leg = fixture.leg;
    return task;
}

/* A knock-out has few runs, so their cost is left a guess. */
static struct event_task *next_bout(struct event *event)
{
    struct bout bout;
    event->lacks_tasks = !bracket_next(&event->bracket, &bout);
    if (event->lacks_tasks)
        return NULL;
    struct meeting meeting = knockout_meeting(&event->bracket, &bout);
    struct event_task *task = memory_zeroed(1, sizeof *task);
    task->bout = bout;
    task->task.job = bracket_job(&event->bracket, &bout, &event->entrants.setting);
    task->expected_seconds = POOL_SHORT_SECONDS;
    task->pending.pairing = meeting_pairing(&event->entrants, &meeting, bout.run);
    task->pending.leg = meeting.leg;
    return task;
}

struct task *event_next_task(struct event *event, bool is_short)
{
    struct event_task *task =
        event_is_knockout(event) ? next_bout(event) : next_fixture(event, is_short);
    if (!task)
        return NULL;
    struct job *job = &task->task.job;
    task->seed = seed_derive(event->context->secret, event->record.series, task->pending.leg, job);
    job->seed = task->seed.text;
    task->task.done = on_played;
    task->task.expected_seconds = task->expected_seconds;
    task->pending.release = release_task;
    task->handed_out_at = loop_seconds();
    task->event = event;
    list_append(&event->tasks, &task->link);
    event->unrecorded++;
    event->seconds_in_play += task->expected_seconds;
    return &task->task;
}

bool event_is_played_out(struct event *event)
{
    struct fixture fixture;
    if (event->unrecorded > 0)
        return false;
    return event_is_provisional(event) ? !choose_provisional(event, false, &fixture)
                                       : is_all_settled(event);
}

bool event_has_only_long_tasks(struct event *event)
{
    struct fixture fixture;
    if (!event_is_provisional(event))
        return false;
    LIST_EACH (struct event_task, task, &event->tasks)
        if (task->expected_seconds <= POOL_SHORT_SECONDS && !has_overrun(task))
            return false;
    return !choose_provisional(event, true, &fixture) &&
           (event->tasks.count > 0 || choose_provisional(event, false, &fixture));
}

void event_cancel(struct event *event, struct pool *pool)
{
    event->is_cancelled = true;
    LIST_EACH (struct event_task, task, &event->tasks)
        if (pool)
            pool_drop(pool, &task->task);
}

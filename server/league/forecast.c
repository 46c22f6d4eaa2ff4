#include "server/league/forecast.h"

#include "server/util/calendar.h"
#include "server/util/journal.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <math.h>
#include <time.h>

/* In seconds of CPU. A player whose cost is not known is taken to be like the rest. */
static double work_in_fixtures(const struct event *event)
{
    const struct round_robin *robin = &event->robin;
    double known = 0;
    double sum = 0;
    double work = 0;
    double unknown_seats = 0;
    for (uint32_t i = 0; i < robin->player_count; i++) {
        const struct player *player = &robin->players[i];
        known += player->cost.seconds > 0;
        sum += player->cost.seconds;
        work += player->cost.seconds * (double)player->seats_left;
        unknown_seats += player->cost.seconds > 0 ? 0 : (double)player->seats_left;
    }
    return known > 0 ? work + unknown_seats * sum / known : NAN;
}

static double work_left(const struct league *league, const struct event *event)
{
    double budget = fmax((double)league->config->provisional_seconds - event->seconds, 0);
    double work = work_in_fixtures(event);
    return event_is_provisional(event) && work > budget ? budget : work;
}

/* The others' work that is done before this event's `own` is, as priority.c shares the time. */
static double work_beside(const struct league *league, const struct event *event, double own)
{
    enum tier tier = priority_tier(event);
    double all[TIER_COUNT] = {0};
    double peers = 0;
    LIST_EACH (struct event, other, &league->events) {
        if (other == event || other->phase != PHASE_PLAYING || other->is_cancelled)
            continue;
        double work = fmax(work_left(league, other), 0); /* none, if it is not known */
        all[priority_tier(other)] += work;
        peers += priority_tier(other) == tier ? fmin(work, own) : 0;
    }
    if (tier == TIER_FINAL)
        return peers;
    double other_tier =
        tier == TIER_TOURNAMENT
            ? fmin(all[TIER_PROVISIONAL], (own + peers) * PRIORITY_PROVISIONAL_SHARE)
            : fmin(all[TIER_TOURNAMENT], (own + peers) / PRIORITY_PROVISIONAL_SHARE);
    return peers + other_tier + all[TIER_FINAL];
}

/* NAN if it cannot be told. */
static double seconds_left(const struct league *league, const struct event *event)
{
    size_t cores = league->pool ? pool_cores(league->pool) : 0;
    if (event->phase < PHASE_PLAYING || cores == 0)
        return NAN;
    double own = work_left(league, event);
    return (own + work_beside(league, event, own)) / (double)cores;
}

json_t *forecast_seconds_left(const struct league *league, const struct event *event)
{
    double left = seconds_left(league, event);
    return isnan(left) ? json_null() : json_integer((json_int_t)ceil(left));
}

json_t *forecast_overrun(const struct league *league, const struct event *tournament)
{
    int64_t until_next = league->schedule.agenda.next_night - time(NULL);
    if (tournament->record.kind != EVENT_NIGHTLY || until_next <= 0)
        return NULL;
    double left = seconds_left(league, tournament);
    double excess = left / (double)until_next;
    if (isnan(left) || excess <= 1)
        return NULL;
    size_t cores = pool_cores(league->pool);
    int64_t needed = (int64_t)ceil((double)cores * excess);
    int64_t games = (int64_t)(tournament->record.games / excess);
    int64_t fuel = (int64_t)((double)tournament->entrants.setting.limits.fuel / excess);

    struct buffer message = {0};
    buffer_format(&message, "tournament %" PRId64 " needs about %s more, and will not end before",
                  tournament->record.number, calendar_duration(left).text);
    buffer_format(&message, " the next night. It would fit with %" PRId64 " cores in place of %zu",
                  needed, cores);
    buffer_append_text(&message, ", here or on remote workers");
    if (games > 0)
        buffer_format(&message, "; or with \"games\" at %" PRId64, games);
    buffer_format(&message, "; or, if its bots spend all they get, with \"fuel\" at %" PRId64,
                  fuel);
    json_t *overrun = json_pack("{s:I, s:o, s:I, s:s}", "cores", (json_int_t)needed, "games",
                                json_id(games), "fuel", (json_int_t)fuel, "message", message.data);
    buffer_finish(&message);
    return overrun;
}

void forecast_warn(const struct league *league, struct event *tournament)
{
    json_t *overrun = tournament->has_warned ? NULL : forecast_overrun(league, tournament);
    if (overrun)
        journal("warning", "%s", json_get_text(overrun, "message"));
    tournament->has_warned |= overrun != NULL;
    json_decref(overrun);
}

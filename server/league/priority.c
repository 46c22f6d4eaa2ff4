#include "server/league/priority.h"

#include "server/util/journal.h"

#include <math.h>

/* Time that provisional matches leave unused is not saved up, beyond what keeps a pool fed. */
static const double MOST_CREDIT = 0.5;

enum tier priority_tier(const struct event *event)
{
    if (event_is_provisional(event))
        return TIER_PROVISIONAL;
    return event_is_urgent(event) ? TIER_FINAL : TIER_TOURNAMENT;
}

static struct event *least_served(const struct priority *priority, enum tier tier, bool is_short)
{
    struct event *least = NULL;
    LIST_EACH (struct event, event, priority->events)
        if (event_may_have_task(event, is_short) && !event->is_yielding &&
            priority_tier(event) == tier && (!least || event->served < least->served))
            least = event;
    return least;
}

/*
 * A newcomer starts level with the least served event of its tier. If it started at zero, an
 * account could keep the workers to itself by submitting again and again. One that has yielded, and
 * is loaded again, still pays for a long match.
 */
void priority_admit(const struct priority *priority, struct event *newcomer)
{
    const struct event *least = least_served(priority, priority_tier(newcomer), false);
    newcomer->served = fmax(newcomer->served, least ? least->served : 0);
}

/* An account with two bots playing pays double for each, so that it has one share in all. */
static void serve(const struct priority *priority, struct event *event, double seconds)
{
    int playing = 1;
    LIST_EACH (struct event, other, priority->events)
        playing += other != event && event_is_provisional(other) &&
                   other->record.account == event->record.account &&
                   event_may_have_task(other, false);
    event->served += playing * seconds;
}

static void add_debt(struct priority *priority, double seconds, bool counts_as_short)
{
    priority->debt = fmax(priority->debt + seconds, -MOST_CREDIT);
    if (counts_as_short)
        priority->short_debt = fmax(priority->short_debt + seconds, -MOST_CREDIT);
}

/* A provisional run is charged when it is handed out, and a tournament's repays when it ends. */
void priority_settle(struct priority *priority, struct event *event, double expected,
                     double seconds)
{
    serve(priority, event, seconds - expected);
    if (event_is_provisional(event))
        add_debt(priority, seconds - expected,
                 expected <= POOL_SHORT_SECONDS && seconds <= POOL_OVERRUN_SECONDS);
    else
        add_debt(priority, -PRIORITY_PROVISIONAL_SHARE * seconds, true);
}

struct choice {
    struct event *event; /* NULL for none */
    bool is_short;
};

static struct choice choose_any(struct priority *priority)
{
    struct event *final = least_served(priority, TIER_FINAL, false);
    if (final)
        return (struct choice){final};
    struct event *tournament = least_served(priority, TIER_TOURNAMENT, false);
    if (!tournament)
        priority->debt = priority->short_debt = 0;
    bool is_short = priority->debt > 0;
    struct event *provisional = is_short && priority->short_debt > 0
                                    ? NULL
                                    : least_served(priority, TIER_PROVISIONAL, is_short);
    return provisional ? (struct choice){provisional, is_short} : (struct choice){tournament};
}

/* Spare workers take nothing from those of the tournaments, so no debt holds them back. */
static struct choice choose_short(struct priority *priority)
{
    return (struct choice){least_served(priority, TIER_PROVISIONAL, true), true};
}

static struct task *take_task(struct feed *feed, struct choice (*choose)(struct priority *priority))
{
    struct priority *priority = CONTAINER_OF(feed, struct priority, feed);
    struct choice choice;
    while (!recorder_is_full(priority->recorder) && (choice = choose(priority)).event) {
        struct task *task = event_next_task(choice.event, choice.is_short);
        if (!task)
            continue;
        double expected = task->expected_seconds;
        serve(priority, choice.event, expected);
        if (event_is_provisional(choice.event))
            add_debt(priority, expected, expected <= POOL_SHORT_SECONDS);
        return task;
    }
    return NULL;
}

static struct task *next_task(struct feed *feed)
{
    return take_task(feed, choose_any);
}

static struct task *next_short(struct feed *feed)
{
    return take_task(feed, choose_short);
}

static bool is_urgent(struct feed *feed)
{
    const struct event *next = choose_any(CONTAINER_OF(feed, struct priority, feed)).event;
    return next && priority_tier(next) != TIER_TOURNAMENT;
}

static void on_trouble(struct feed *feed, const char *message)
{
    journal("worker-trouble", "%s", message);
}

void priority_init(struct priority *priority, const struct list *events,
                   const struct recorder *recorder)
{
    *priority = (struct priority){{next_task, on_trouble, is_urgent, next_short}, events, recorder};
}

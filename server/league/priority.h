/*
 * Which event a free worker serves. A final comes before all else. Other tournaments keep more than
 * half of the time, and accounts share the rest equally for their provisional matches.
 */
#pragma once

#include "server/league/events/event.h"

/* For each second that tournaments get, provisional matches may have this much. */
#define PRIORITY_PROVISIONAL_SHARE 0.8

enum tier { TIER_FINAL, TIER_TOURNAMENT, TIER_PROVISIONAL, TIER_COUNT };

enum tier priority_tier(const struct event *event);

struct priority {
    struct feed feed;
    const struct list *events;
    const struct recorder *recorder;

    /*
     * Seconds that provisional matches owe to tournaments. The short ones keep a count of their
     * own, so that a newcomer does not wait while another's long match is paid for.
     */
    double debt, short_debt;
};

void priority_init(struct priority *priority, const struct list *events,
                   const struct recorder *recorder);

/* For an event that is about to hand out its first task. */
void priority_admit(const struct priority *priority, struct event *newcomer);

/* For a task that has ended after `seconds` of CPU. */
void priority_settle(struct priority *priority, struct event *event, double expected,
                     double seconds);

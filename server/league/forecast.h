/* When an event will end, from what its bots have been measured to cost. */
#pragma once

#include "server/league/league.h"

/* Null if that cannot be told: it is waiting its turn, no cost is known, or there is no worker. */
json_t *forecast_seconds_left(const struct league *league, const struct event *event);

/*
 * NULL unless this is a night that will not end before the next. Otherwise {cores, games, fuel},
 * any one of which would make it fit, and a `message` that says so.
 */
json_t *forecast_overrun(const struct league *league, const struct event *tournament);

/* Logs an overrun, once. */
void forecast_warn(const struct league *league, struct event *tournament);

/*
 * Which events are loaded. One that is holds its whole field, so there is room for only so many
 * provisional ones, and accounts take turns in it. There are three rooms, so that a first estimate
 * does not wait for whole turns, nor a short match for long ones.
 */
#pragma once

#include "server/league/events/event.h"

enum { LOBBY_ROOM = 10000 }; /* entrants in each room. One takes from 0.5 to 2 KB */

/*
 * The event to load now, or NULL. Load it, and ask again. If one has to wait for room, those that
 * have played for `turn_seconds` of CPU are told to yield. It reorders `events`.
 */
struct event *lobby_next(struct list *events, double turn_seconds);

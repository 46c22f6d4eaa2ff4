/*
 * Ends what fuel cannot see, such as a pattern that backtracks for ever. One timer ticks with the
 * process's CPU time, so waiting for a busy machine counts for nothing. A stop can interrupt the C
 * library, so a process should not take on another match after one.
 */
#pragma once

#include "engine/sandbox/internal.h"

bool watchdog_start(struct error *error);

/*
 * Ticks between these two count against the bot, but not while the game's own code works out a
 * field of gameInfo. Lua's part in that is watched, since it may run the collector on whatever the
 * bot has built, and `host_fuel` allows for it.
 */
void watchdog_enter(struct sandbox *sandbox);
void watchdog_leave(void);

/* The sandbox whose bot is running, or NULL. */
struct sandbox *watchdog_watched(void);

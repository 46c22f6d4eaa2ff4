/*
 * Ends what fuel cannot see, such as a pattern that backtracks for ever. One timer ticks with the
 * process's CPU time, so waiting for a busy machine counts for nothing. A stop can interrupt the C
 * library, so a process should not take on another match after one.
 */
#pragma once

#include "engine/sandbox/internal.h"

bool watchdog_start(struct error *error);

/* Ticks between these two count against the bot. */
void watchdog_enter(struct sandbox *sandbox);
void watchdog_leave(void);

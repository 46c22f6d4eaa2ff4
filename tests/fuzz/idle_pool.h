/*
 * Stands in for worker processes, by the linker's --wrap of local_pool_create and worker_start.
 * No bot runs and no step is played: every run ends in its opening position.
 */
#pragma once

#include <stdbool.h>

/* A bot with this in its source forfeits. */
#define IDLE_POOL_FORFEIT "forfeit"

/* Ends each waiting trial, and if asked each tournament's runs. Returns whether there were any. */
bool idle_pools_answer(bool with_tournaments);

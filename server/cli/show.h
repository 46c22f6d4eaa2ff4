/* Matches and leaderboards for people. Each takes the JSON that --json would print. */
#pragma once

#include <jansson.h>

void show_match(const json_t *match);
void show_leaderboard(const json_t *board);

/* Matches and leaderboards for people. Each takes the JSON that --json would print. */
#pragma once

#include "engine/game/game.h"

#include <jansson.h>
#include <stdio.h>

void show_match(const struct game *game, const json_t *match);
/* Nothing, unless the match's bot has a "profile". */
void show_profile(const json_t *bot);

void show_standings(const json_t *standings);
void show_leaderboard(const json_t *board);
void show_provisional(const json_t *provisional);

/* A bot's errors and forfeits, if it had any. Takes NULL. */
void show_problems(const json_t *problems);
void show_benching(const char *name);

/* The same for local play, as local/problems.h describes it: for one bot, or for each standing. */
void show_bot_problems(FILE *out, const char *name, const json_t *problems);
void show_board_problems(FILE *out, const json_t *board);

/* The reply to a change of a bot's version or status. */
void show_change(const json_t *change);

/* After a submit, revert or withdraw: which of a team's bots counts. */
void show_chosen(const json_t *change);

/* As a sentence that begins with `opening`. */
void show_estimate(FILE *out, const char *opening, const json_t *estimate);

/* What a listed tournament is called: its round's name, or its kind. */
const char *show_occasion(const json_t *tournament);

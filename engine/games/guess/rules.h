/* Devinette: the state of a run, and one attempt. docs/guess.md has the rules in words. */
#pragma once

#include "engine/base/stream.h"

enum {
    LOWEST = 1,
    HIGHEST = 100,
    ATTEMPTS = 10,
    NOT_A_GUESS = 0, /* an attempt that was wasted */
};

enum hint { HINT_NONE, HINT_HIGH, HINT_LOW, HINT_RIGHT };

/* A finished round stays here until the next attempt, so that a scene can show how it ended. */
struct guess {
    int rounds;
    int round; /* from 1 */
    int score;
    int secret;
    int attempts;
    int guesses[ATTEMPTS];
};

void guess_init(struct guess *game, int rounds, struct stream *stream);

/* `number` is from LOWEST to HIGHEST, or NOT_A_GUESS. */
void guess_attempt(struct guess *game, int number, struct stream *stream);

/* NOT_A_GUESS before the round's first attempt. */
int guess_latest(const struct guess *game);

/* About the latest attempt. */
enum hint guess_hint(const struct guess *game);

bool guess_round_is_over(const struct guess *game);
bool guess_is_over(const struct guess *game);

/* Draws the secret of an unfinished round, among the numbers that its hints still allow. */
void guess_draw_secret(struct guess *game, struct stream *stream);

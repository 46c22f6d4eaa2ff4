#include "engine/games/guess/rules.h"

static enum hint hint_for(const struct guess *game, int number)
{
    if (number == NOT_A_GUESS)
        return HINT_NONE;
    if (number == game->secret)
        return HINT_RIGHT;
    return number > game->secret ? HINT_HIGH : HINT_LOW;
}

void guess_draw_secret(struct guess *game, struct stream *stream)
{
    int least = LOWEST;
    int most = HIGHEST;
    for (const int *number = game->guesses; number < game->guesses + game->attempts; number++) {
        if (hint_for(game, *number) == HINT_LOW && *number >= least)
            least = *number + 1;
        if (hint_for(game, *number) == HINT_HIGH && *number <= most)
            most = *number - 1;
    }
    game->secret = least + stream_below(stream, most - least + 1);
}

static void begin_round(struct guess *game, struct stream *stream)
{
    game->round++;
    game->attempts = 0;
    guess_draw_secret(game, stream);
}

void guess_init(struct guess *game, int rounds, struct stream *stream)
{
    *game = (struct guess){.rounds = rounds};
    begin_round(game, stream);
}

void guess_attempt(struct guess *game, int number, struct stream *stream)
{
    if (guess_round_is_over(game))
        begin_round(game, stream);
    game->guesses[game->attempts++] = number;
    if (number == game->secret)
        game->score += ATTEMPTS + 1 - game->attempts;
}

int guess_latest(const struct guess *game)
{
    return game->attempts > 0 ? game->guesses[game->attempts - 1] : NOT_A_GUESS;
}

enum hint guess_hint(const struct guess *game)
{
    return hint_for(game, guess_latest(game));
}

bool guess_round_is_over(const struct guess *game)
{
    return game->attempts == ATTEMPTS || guess_hint(game) == HINT_RIGHT;
}

bool guess_is_over(const struct guess *game)
{
    return game->round == game->rounds && guess_round_is_over(game);
}

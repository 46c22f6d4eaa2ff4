#include "engine/games/guess/view.h"

#include "engine/games/guess/rules.h"

enum field { ROUND, ROUNDS, ATTEMPTS_USED, ATTEMPTS_LEFT, SCORE, LAST_GUESS, HINT };

const char *const guess_fields[GUESS_FIELD_COUNT] = {
    "round", "rounds", "attempts", "attemptsLeft", "score", "lastGuess", "hint",
};

static const char *const hint_names[] = {"none", "high", "low", "right"};

/* A bot is told of the round that its next attempt is for. */
static struct guess next_round(const struct guess *game)
{
    if (!guess_round_is_over(game) || guess_is_over(game))
        return *game;
    return (struct guess){.rounds = game->rounds, .round = game->round + 1, .score = game->score};
}

void guess_observe(const void *state, int seat, size_t field, struct view *view)
{
    struct guess game = next_round(state);
    const int counts[LAST_GUESS] = {
        game.round, game.rounds, game.attempts, ATTEMPTS - game.attempts, game.score,
    };
    if (field < LAST_GUESS)
        view_integer(view, counts[field]);
    else if (field == HINT)
        view_word(view,
                  hint_names[guess_hint(&game) == HINT_RIGHT ? HINT_NONE : guess_hint(&game)]);
    else if (guess_latest(&game) != NOT_A_GUESS)
        view_integer(view, guess_latest(&game));
    else
        view_nothing(view);
}

void guess_stage(const void *state, int seat, struct view *view)
{
    const struct guess *game = state;
    view_record(view, 4);
    view_integer(view_key(view, "lowest"), LOWEST);
    view_integer(view_key(view, "highest"), HIGHEST);
    view_integer(view_key(view, "attempts"), ATTEMPTS);
    view_integer(view_key(view, "rounds"), game->rounds);
    view_close(view);
}

void guess_scene(const void *state, int seat, struct view *view)
{
    const struct guess *game = state;
    view_record(view, 5);
    view_integer(view_key(view, "round"), game->round);
    view_integer(view_key(view, "score"), game->score);
    view_list(view_key(view, "guesses"), (size_t)game->attempts);
    for (int i = 0; i < game->attempts; i++)
        view_integer(view, game->guesses[i]);
    view_close(view);
    view_word(view_key(view, "hint"), hint_names[guess_hint(game)]);
    if (seat == GAME_SPECTATOR || guess_round_is_over(game))
        view_integer(view_key(view, "secret"), game->secret);
    else
        view_nothing(view_key(view, "secret"));
    view_close(view);
}

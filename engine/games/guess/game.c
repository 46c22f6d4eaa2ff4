/* Devinette behind the game interface. docs/adding-a-game.md walks through this file. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/guess/rules.h"
#include "engine/games/guess/view.h"

#include <math.h>
#include <stdlib.h>

enum { ROUNDS };

static const struct game_option options[] = {
    [ROUNDS] =
        {
            .name = "rounds",
            .summary = "secrets to find in a run",
            .kind = OPTION_INTEGER,
            .preset = "100",
            .least = 1,
            .most = 10000,
        },
};

/* An action is one byte: the number. */
static const char *encode(const struct orders *orders, struct action *action)
{
    double number = orders->count == 1 && !orders->has_ignored ? orders->items[0].number : 0;
    if (number < LOWEST || number > HIGHEST || number != floor(number))
        return "an attempt was wasted: return one whole number from 1 to 100";
    action->bytes[0] = (uint8_t)number;
    return NULL;
}

static int number_of(const struct action *action)
{
    return action->bytes[0] <= HIGHEST ? action->bytes[0] : NOT_A_GUESS;
}

static void decode(const struct action *action, struct orders *orders)
{
    if (number_of(action) != NOT_A_GUESS)
        orders_add_number(orders, number_of(action), 1);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct guess *game = memory_zeroed(1, sizeof *game);
    guess_init(game, (int)rules->values[ROUNDS].number, stream);
    return game;
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    guess_attempt(state, number_of(&actions[0]), stream);
}

static bool is_over(const void *state)
{
    return guess_is_over(state);
}

static struct score score(const void *state, int seat)
{
    const struct guess *game = state;
    return (struct score){.points = game->score};
}

static struct pace pace(const void *state)
{
    return (struct pace){.step_seconds = 0.6, .fuel_divisor = 1};
}

static struct turn turn(const void *state)
{
    return (struct turn){.seats = 1U << 0, .waits = true};
}

/* A finished round's secret is known, and the next round's has not been drawn. */
static void redraw_secrets(void *state, int seat, struct stream *stream)
{
    if (!guess_round_is_over(state))
        guess_draw_secret(state, stream);
}

const struct game guess_game = {
    .name = "guess",
    .title = "Devinette",
    .summary = "Find a number from 1 to 100 in ten attempts.",
    .step_name = "attempt",
    .version = 1,
    .seats = 1,
    .seat_names = {"player"},
    .options = options,
    .option_count = COUNT_OF(options),
    .games = 10,
    .create = create,
    .destroy = free,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .turn = turn,
    .max_numbers = 1,
    .action_size = 1,
    .encode = encode,
    .decode = decode,
    .fields = guess_fields,
    .field_count = GUESS_FIELD_COUNT,
    .hashed_field_count = 7,
    .observe = guess_observe,
    .stage = guess_stage,
    .scene = guess_scene,
    .redraw_secrets = redraw_secrets,
};

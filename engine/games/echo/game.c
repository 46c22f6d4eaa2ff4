/* Écho Labyrinthe behind the game interface. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/echo/rules.h"
#include "engine/games/echo/view.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_SECONDS };

static const struct game_option options[] = {
    [MAX_SECONDS] =
        {
            .name = "max_seconds",
            .summary = "the longest that a run lasts",
            .kind = OPTION_INTEGER,
            .preset = "600",
            .least = 1,
            .most = 3000,
        },
};

static const char *const words[ECHO_WORD_COUNT] = {
    [GO_UP] = "up", [GO_DOWN] = "down", [GO_LEFT] = "left", [GO_RIGHT] = "right", [PING] = "ping",
};

static const struct synonym synonyms[] = {
    {"north", GO_UP}, {"south", GO_DOWN}, {"west", GO_LEFT}, {"east", GO_RIGHT},
    {"echo", PING},   {"onde", PING},     {"sonar", PING},   {NULL, 0},
};

/* An action is one byte, with a bit for each word. Opposites cancel. */
static unsigned permitted(unsigned asked)
{
    static const unsigned opposites[] = {1 << GO_UP | 1 << GO_DOWN, 1 << GO_LEFT | 1 << GO_RIGHT};
    for (size_t i = 0; i < COUNT_OF(opposites); i++)
        if ((asked & opposites[i]) == opposites[i])
            asked -= opposites[i];
    return asked & ((1U << ECHO_WORD_COUNT) - 1);
}

static const char *encode(const struct orders *orders, struct action *action)
{
    action->bytes[0] = (uint8_t)permitted(orders->words);
    return NULL;
}

static void decode(const struct action *action, struct orders *orders)
{
    orders_add_words(orders, permitted(action->bytes[0]));
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct echo *game = memory_zeroed(1, sizeof *game);
    echo_init(game, (int)rules->values[MAX_SECONDS].number, stream);
    return game;
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    echo_step(state, actions[0].bytes[0], stream);
}

static bool is_over(const void *state)
{
    const struct echo *game = state;
    return game->ending != PLAYING;
}

static struct score score(const void *state, int seat)
{
    const struct echo *game = state;
    return (struct score){
        .points = echo_levels_finished(game),
        .tie_breaks = {game->ending == VICTORY ? echo_score(game) : -llround(game->nearest)},
    };
}

static struct pace pace(const void *state)
{
    return (struct pace){.step_seconds = 1.0 / STEPS_A_SECOND, .fuel_divisor = 1};
}

static int level(const void *state)
{
    const struct echo *game = state;
    return game->level;
}

static void redraw_secrets(void *state, int seat, struct stream *stream)
{
    echo_redraw_secrets(state, stream);
}

const struct game echo_game = {
    .name = "echo",
    .title = "Écho Labyrinthe",
    .summary = "A blind creature crosses three dark mazes by echolocation.",
    .step_name = "step",
    .version = 1,
    .seats = 1,
    .seat_names = {"player"},
    .options = options,
    .option_count = COUNT_OF(options),
    .games = 10,
    .limits = (const struct game_limit[]){{"fuel", 250000}, {NULL}},
    .create = create,
    .destroy = free,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .words = words,
    .word_count = COUNT_OF(words),
    .synonyms = synonyms,
    .taps = 1U << PING,
    .action_size = 1,
    .encode = encode,
    .decode = decode,
    .fields = echo_fields,
    .field_count = ECHO_FIELD_COUNT,
    .hashed_field_count = 13,
    .observe = echo_observe,
    .stage = echo_stage,
    .scene = echo_scene,
    .level = level,
    .redraw_secrets = redraw_secrets,
};

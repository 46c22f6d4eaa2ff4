/* Cyber Sprint behind the game interface. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/sprint/rules.h"
#include "engine/games/sprint/view.h"

#include <stdlib.h>

enum { MAX_SECONDS };
enum { STEP_FUEL = 4 };

static const struct game_option options[] = {
    [MAX_SECONDS] =
        {
            .name = "max_seconds",
            .summary = "the longest that a run lasts",
            .kind = OPTION_INTEGER,
            .preset = "180",
            .least = 1,
            .most = 1200,
        },
};

static const char *const words[SPRINT_WORD_COUNT] = {[JUMP] = "jump", [SLIDE] = "slide"};

static const struct synonym synonyms[] = {
    {"up", JUMP}, {"hop", JUMP}, {"down", SLIDE}, {"duck", SLIDE}, {"crouch", SLIDE}, {NULL, 0},
};

/* An action is one byte, with a bit for each word. A slide overrules a jump. */
static unsigned permitted(unsigned asked)
{
    return asked & 1U << SLIDE ? 1U << SLIDE : asked & 1U << JUMP;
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
    struct sprint *game = memory_zeroed(1, sizeof *game);
    sprint_init(game, (int)rules->values[MAX_SECONDS].number, stream);
    return game;
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    sprint_step(state, actions[0].bytes[0], stream);
}

static bool is_over(const void *state)
{
    const struct sprint *game = state;
    return sprint_is_over(&game->runner);
}

static struct score score(const void *state, int seat)
{
    const struct sprint *game = state;
    return (struct score){.points = sprint_score(&game->runner)};
}

static struct pace pace(const void *state)
{
    return (struct pace){.step_seconds = 1.0 / SPRINT_STEPS_A_SECOND, .fuel_divisor = 1};
}

static void redraw_secrets(void *state, int seat, struct stream *stream)
{
    struct sprint *game = state;
    course_redraw_secrets(&game->course, game->runner.x, stream);
}

static struct copy_cost measure(const void *state, int seat)
{
    return (struct copy_cost){.size = sizeof(struct sprint)};
}

static void copy_screen(void *storage, const void *state, int seat, struct stream *stream)
{
    const struct sprint *game = state;
    struct sprint *copy = storage;
    copy->runner = game->runner;
    copy->is_copy = true;
    course_copy_screen(&copy->course, &game->course, game->runner.x);
}

static int step_fuel(const void *copy)
{
    return STEP_FUEL;
}

const struct game sprint_game = {
    .name = "sprint",
    .title = "Cyber Sprint",
    .summary = "A cyborg jumps and slides through a neon city, as far as it can.",
    .step_name = "step",
    .version = 1,
    .seats = 1,
    .seat_names = {"runner"},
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
    .taps = 1U << JUMP,
    .action_size = 1,
    .encode = encode,
    .decode = decode,
    .fields = sprint_fields,
    .field_count = SPRINT_FIELD_COUNT,
    .hashed_field_count = 12,
    .observe = sprint_observe,
    .stage = sprint_stage,
    .scene = sprint_scene,
    .redraw_secrets = redraw_secrets,
    .forward_model = &(const struct forward_model){measure, copy_screen, step_fuel},
};

/* Spacewar behind the game interface. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/spacewar/helpers.h"
#include "engine/games/spacewar/rules.h"
#include "engine/games/spacewar/scene.h"
#include "engine/games/spacewar/view.h"

#include <stdlib.h>

enum { RELOAD_FRAMES, DAMAGED_JUMP_RISK };
enum { STEP_FUEL = 14, MISSILE_FUEL = 2 };

static const struct game_option options[] = {
    [RELOAD_FRAMES] =
        {
            .name = "reload_frames",
            .summary = "frames between two shots",
            .kind = OPTION_INTEGER,
            .preset = "4",
            .least = 0,
            .most = MATCH_FRAMES,
        },
    [DAMAGED_JUMP_RISK] =
        {
            .name = "damaged_jump_risk",
            .summary = "the chance that a jump destroys a ship that has lost a wing",
            .kind = OPTION_REAL,
            .preset = "0.25",
            .least = 0,
            .most = 1,
        },
};

static const char *const words[COMMAND_COUNT] = {
    [TURN_LEFT] = "turn left",       [TURN_RIGHT] = "turn right", [FIRE_ENGINE] = "fire engine",
    [FIRE_MISSILE] = "fire missile", [HYPERSPACE] = "hyperspace",
};

static const struct synonym synonyms[] = {
    {"left", TURN_LEFT},      {"right", TURN_RIGHT},   {"thrust", FIRE_ENGINE},
    {"engine", FIRE_ENGINE},  {"accel", FIRE_ENGINE},  {"forward", FIRE_ENGINE},
    {"burn", FIRE_ENGINE},    {"shoot", FIRE_MISSILE}, {"fire", FIRE_MISSILE},
    {"miss", FIRE_MISSILE},   {"jump", HYPERSPACE},    {"warp", HYPERSPACE},
    {"teleport", HYPERSPACE}, {"hyper", HYPERSPACE},   {NULL, 0},
};

/* An action is one byte: up to three digits in base 6, lowest first, each a command plus one. */
enum { RADIX = COMMAND_COUNT + 1, BOTH_TURNS = 1 << TURN_LEFT | 1 << TURN_RIGHT };

/* What is left of a set of commands once the rules have dropped those that conflict. */
static unsigned permitted(unsigned asked)
{
    if (asked & 1U << HYPERSPACE)
        return 1U << HYPERSPACE;
    return (asked & BOTH_TURNS) == BOTH_TURNS ? asked - BOTH_TURNS : asked;
}

static const char *encode(const struct orders *orders, struct action *action)
{
    unsigned kept = permitted(orders->words);
    for (size_t i = orders->count; i-- > 0;) {
        int word = orders->items[i].word;
        if (kept & 1U << word)
            action->bytes[0] = (uint8_t)(action->bytes[0] * RADIX + word + 1);
    }
    return NULL;
}

/* A byte that no bot could have sent does nothing, or a forged replay could break the rules. */
static struct commands unpack(unsigned byte)
{
    struct commands commands = {0};
    unsigned asked = 0;
    for (unsigned left = byte; left % RADIX && commands.count < MAX_COMMANDS; left /= RADIX) {
        enum command command = left % RADIX - 1;
        if (asked & 1U << command)
            return (struct commands){0};
        asked |= 1U << command;
        commands.items[commands.count++] = command;
    }
    return permitted(asked) == asked ? commands : (struct commands){0};
}

static struct commands commands_by_byte[UINT8_MAX + 1];

__attribute__((constructor)) static void tabulate_commands(void)
{
    for (unsigned byte = 0; byte <= UINT8_MAX; byte++)
        commands_by_byte[byte] = unpack(byte);
}

static void decode(const struct action *action, struct orders *orders)
{
    struct commands commands = commands_by_byte[action->bytes[0]];
    for (int i = 0; i < commands.count; i++)
        orders_add_word(orders, (int)commands.items[i]);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct spacewar *war = memory_zeroed(1, sizeof *war);
    spacewar_init(war, (int)rules->values[RELOAD_FRAMES].number,
                  rules->values[DAMAGED_JUMP_RISK].number, stream);
    return war;
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    struct commands commands[SHIP_COUNT] = {commands_by_byte[actions[RED].bytes[0]],
                                            commands_by_byte[actions[BLUE].bytes[0]]};
    spacewar_step(state, commands, stream);
}

static bool is_over(const void *state)
{
    const struct spacewar *war = state;
    return war->frame == MATCH_FRAMES;
}

static struct score score(const void *state, int seat)
{
    const struct spacewar *war = state;
    return (struct score){.points = war->scores[seat]};
}

static struct pace pace(const void *state)
{
    return (struct pace){.step_seconds = FRAME_MILLISECONDS / 1000.0, .fuel_divisor = 1};
}

static struct copy_cost measure(const void *state, int seat)
{
    return (struct copy_cost){.size = sizeof(struct spacewar)};
}

/* Nothing in Spacewar is hidden. */
static void copy_state(void *copy, const void *state, int seat, struct stream *stream)
{
    memcpy(copy, state, sizeof(struct spacewar));
}

static int step_fuel(const void *state)
{
    const struct spacewar *war = state;
    return STEP_FUEL + MISSILE_FUEL * war->missiles.count;
}

const struct game spacewar_game = {
    .name = "spacewar",
    .title = "Spacewar",
    .summary = "Two ships duel around a sun, with missiles and hyperspace.",
    .step_name = "frame",
    .version = 1,
    .seats = SHIP_COUNT,
    .seat_names = {"red", "blue"},
    .options = options,
    .option_count = COUNT_OF(options),
    .is_enabled_by_default = true,
    .games = 10,
    .create = create,
    .destroy = free,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .words = words,
    .word_count = COUNT_OF(words),
    .synonyms = synonyms,
    .action_size = 1,
    .encode = encode,
    .decode = decode,
    .fields = spacewar_fields,
    .field_count = SPACEWAR_FIELD_COUNT,
    .hashed_field_count = 35,
    .observe = spacewar_observe,
    .stage = spacewar_stage,
    .scene = spacewar_scene,
    .forward_model = &(const struct forward_model){measure, copy_state, step_fuel},
    .add_helpers = spacewar_add_helpers,
};

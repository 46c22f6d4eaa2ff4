/* Pac-Man behind the game interface. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/pacman/generator.h"
#include "engine/games/pacman/helpers.h"
#include "engine/games/pacman/presets.h"
#include "engine/games/pacman/rules.h"
#include "engine/games/pacman/scene.h"
#include "engine/games/pacman/view.h"

#include <stdlib.h>

enum { MAZE, MAX_TICKS, ARCADE, MOTION };
enum { GENERATED = 0, PIXEL_FUEL_DIVISOR = 15, STEP_FUEL = 12 };

static bool normalise_maze(const char *text, struct buffer *out, struct error *error)
{
    struct maze *maze = maze_parse(text, error);
    if (!maze)
        return false;
    for (const struct tile *tile = maze->tiles; tile < maze->tiles + maze_size(maze); tile++) {
        buffer_append_byte(out, tile->symbol);
        if (tile->x == maze->width - 1)
            buffer_append_byte(out, '\n');
    }
    free(maze);
    return true;
}

static const struct game_option options[] = {
    [MAZE] =
        {
            .name = "maze",
            .summary = "a file, a built-in maze's name, or generated from the seed",
            .kind = OPTION_DOCUMENT,
            .preset = "generated",
            .choices = maze_names,
            .normalise = normalise_maze,
        },
    [MAX_TICKS] =
        {
            .name = "max_ticks",
            .summary = "ticks before a run is stopped",
            .kind = OPTION_INTEGER,
            .preset = "3000",
            .least = 1,
            .most = 100000,
        },
    [ARCADE] =
        {
            .name = "arcade",
            .summary = "true restores four rules of the arcade game",
            .kind = OPTION_FLAG,
            .preset = "false",
        },
    [MOTION] =
        {
            .name = "motion",
            .summary = "tile, or pixel for 60 frames a second",
            .kind = OPTION_CHOICE,
            .preset = "tile",
            .choices = (const char *const[]){"tile", "pixel", NULL},
        },
};

static const struct synonym synonyms[] = {
    {"north", UP},  {"west", LEFT}, {"south", DOWN},  {"east", RIGHT}, {"up", UP},
    {"left", LEFT}, {"down", DOWN}, {"right", RIGHT}, {NULL, 0},
};

/* An action is one byte: the first direction given, plus one. */
static const char *encode(const struct orders *orders, struct action *action)
{
    if (orders->count > 0)
        action->bytes[0] = (uint8_t)(orders->items[0].word + 1);
    return NULL;
}

static int command_of(const struct action *action)
{
    int byte = action->bytes[0];
    return byte >= 1 && byte <= DIRECTION_COUNT ? byte - 1 : NO_COMMAND;
}

static void decode(const struct action *action, struct orders *orders)
{
    if (command_of(action) != NO_COMMAND)
        orders_add_word(orders, command_of(action));
}

/* While the way that a person holds is shut, he goes straight on. */
static void assist(const void *state, int seat, struct action *action)
{
    const struct pacman *game = state;
    int way = command_of(action);
    if (way == NO_COMMAND || !pacman_can_turn(game, way))
        action->bytes[0] = (uint8_t)(game->hero.heading + 1);
}

static double draw(void *stream)
{
    return stream_draw(stream);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    char generated[GENERATED_TEXT_SIZE];
    const struct option_value *choice = &rules->values[MAZE];
    const char *text =
        choice->number > GENERATED ? presets_maze((size_t)choice->number) : choice->text;
    if (choice->number == GENERATED) {
        generator_make_maze(generated, draw, stream);
        text = generated;
    }
    struct error error;
    struct maze *maze = maze_parse(text, &error);
    REQUIRE(maze);

    struct pacman *game = memory_zeroed(1, pacman_size(maze));
    struct variant variant = {
        .arcade = rules->values[ARCADE].number != 0,
        .pixel = rules->values[MOTION].number != 0,
        .max_ticks = (int)rules->values[MAX_TICKS].number,
    };
    pacman_init(game, maze, variant);
    return game;
}

static void destroy(void *state)
{
    struct pacman *game = state;
    free((void *)game->maze);
    free(game);
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    pacman_step(state, command_of(&actions[0]));
}

static bool is_over(const void *state)
{
    return pacman_is_over(state);
}

static struct score score(const void *state, int seat)
{
    const struct pacman *game = state;
    bool cleared = game->dots_left == 0;
    return (struct score){game->score, {cleared, game->lives, cleared ? -game->step : 0}};
}

static struct pace pace(const void *state)
{
    const struct pacman *game = state;
    return game->variant.pixel ? (struct pace){FRAME_MICROSECONDS / 1e6, PIXEL_FUEL_DIVISOR}
                               : (struct pace){TICK_MILLISECONDS / 1e3, 1};
}

static struct copy_cost measure(const void *state, int seat)
{
    const struct pacman *game = state;
    return (struct copy_cost){.size = pacman_size(game->maze)};
}

/* Nothing in Pac-Man is hidden. The copy shares the maze, which never changes. */
static void copy_state(void *copy, const void *state, int seat, struct stream *stream)
{
    memcpy(copy, state, measure(state, seat).size);
}

static int step_fuel(const void *state)
{
    return STEP_FUEL;
}

const struct game pacman_game = {
    .name = "pacman",
    .title = "Pac-Man",
    .summary = "Eat every dot in the maze before the four ghosts catch you.",
    .step_name = "tick",
    .version = 1,
    .seats = 1,
    .seat_names = {"pacman"},
    .options = options,
    .option_count = COUNT_OF(options),
    .is_enabled_by_default = true,
    .games = 10,
    .create = create,
    .destroy = destroy,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .words = direction_names,
    .word_count = DIRECTION_COUNT,
    .synonyms = synonyms,
    .action_size = 1,
    .encode = encode,
    .decode = decode,
    .assist = assist,
    .fields = pacman_fields,
    .field_count = PACMAN_FIELD_COUNT,
    .hashed_field_count = 11,
    .observe = pacman_observe,
    .stage = pacman_stage,
    .scene = pacman_scene,
    .forward_model = &(const struct forward_model){measure, copy_state, step_fuel},
    .add_helpers = pacman_add_helpers,
};

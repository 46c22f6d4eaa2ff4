/* Draw To Smash behind the game interface. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/smash/helpers.h"
#include "engine/games/smash/rules.h"
#include "engine/games/smash/view.h"

#include <stdlib.h>

#define QUOTED(text) #text
#define VERSION_TEXT(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

enum { LEVELS, FIRST_LEVEL, LEVEL_SEED };

static const struct game_option options[] = {
    [LEVELS] =
        {
            .name = "levels",
            .summary = "how many levels a run has",
            .kind = OPTION_INTEGER,
            .preset = "5",
            .least = 1,
            .most = 50,
        },
    [FIRST_LEVEL] =
        {
            .name = "first_level",
            .summary = "the level to start at; each one before it counts 1000 points",
            .kind = OPTION_INTEGER,
            .preset = "1",
            .least = 1,
            .most = 100000,
        },
    [LEVEL_SEED] =
        {
            .name = "level_seed",
            .summary = "unless it is 0, the levels come from this and not from the match's seed",
            .kind = OPTION_INTEGER,
            .preset = "0",
            .least = 0,
            .most = 1000000000,
        },
};

static const char *find_fault(const void *state, int seat, const struct action *action)
{
    struct stroke drawn;
    return smash_draw(state, action, &drawn);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct smash *game = memory_zeroed(1, sizeof *game);
    uint64_t level_seed = (uint64_t)rules->values[LEVEL_SEED].number;
    smash_init(game, level_seed ? level_seed : stream_bits(stream),
               (int)rules->values[FIRST_LEVEL].number, (int)rules->values[LEVELS].number);
    return game;
}

static void destroy(void *state)
{
    smash_finish(state);
    free(state);
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    smash_step(state, &actions[0]);
}

static bool is_over(const void *state)
{
    const struct smash *game = state;
    return game->phase == FINISHED;
}

static struct score score(const void *state, int seat)
{
    const struct smash *game = state;
    return (struct score){.points = game->score};
}

static struct pace pace(const void *state)
{
    return (struct pace){.step_seconds = 1.0 / SMASH_STEPS_A_SECOND, .fuel_divisor = 1};
}

static struct turn turn(const void *state)
{
    const struct smash *game = state;
    return (struct turn){.seats = game->phase == WAITING, .waits = game->phase == WAITING};
}

static int level(const void *state)
{
    const struct smash *game = state;
    return game->stage;
}

/* The secrets are the levels to come, and the generator's solution. */
static void redraw_secrets(void *state, int seat, struct stream *stream)
{
    struct smash *game = state;
    game->key = stream_bits(stream);
    for (int i = 0; i < game->solution.count; i++)
        game->solution.points[i].y += stream_between(stream, -0.01, 0.01);
}

const struct game smash_game = {
    .name = "smash",
    .title = "Draw To Smash",
    .summary = "Draw one line. It turns solid and falls, and must smash an evil egg.",
    .step_name = "step",
    .version = 1,
    .library = "Chipmunk2D " VERSION_TEXT(CP_VERSION_MAJOR, CP_VERSION_MINOR, CP_VERSION_RELEASE)
        ON_PROCESSOR,
    .seats = 1,
    .seat_names = {"artist"},
    .options = options,
    .option_count = COUNT_OF(options),
    .games = 10,
    .limits = (const struct game_limit[]){{"fuel", 10000000}, {"debt", 60000000}, {NULL}},
    .create = create,
    .destroy = destroy,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .turn = turn,
    .max_numbers = (size_t)2 * STROKE_MAX_POINTS,
    .action_size = STROKE_ACTION_SIZE,
    .encode = stroke_encode,
    .decode = stroke_decode,
    .find_fault = find_fault,
    .fields = smash_fields,
    .field_count = SMASH_FIELD_COUNT,
    .hashed_field_count = 12,
    .observe = smash_observe,
    .stage = smash_stage,
    .scene = smash_scene,
    .level = level,
    .redraw_secrets = redraw_secrets,
    .add_helpers = smash_add_helpers,
};

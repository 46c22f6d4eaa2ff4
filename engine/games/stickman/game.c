/* Stickman Fight behind the game interface. */
#include "engine/game/game.h"

#include "engine/base/memory.h"
#include "engine/games/stickman/rules.h"
#include "engine/games/stickman/view.h"

#include <stdlib.h>

enum { WEAPON_OPTION };
enum { STEP_FUEL = 500, NEAR_PAIR_FUEL = 45 };

static const struct game_option options[] = {
    [WEAPON_OPTION] =
        {
            .name = "weapon",
            .summary = "what both fighters hold",
            .kind = OPTION_CHOICE,
            .preset = "random",
            .choices = stickman_weapon_names,
        },
};

/*
 * An action is the target's x and then its y, in two bytes each, low byte first. Each is 1 more
 * than the hundredths of a unit from the bottom left. With a 0 for either there is no target.
 */
enum { AXES = 2, HUNDREDTHS = 100 };

static const int arena_size[AXES] = {ARENA_WIDTH, ARENA_HEIGHT};

static const char *encode(const struct orders *orders, struct action *action)
{
    if (orders->count < AXES)
        return orders->count ? "a target needs both an x and a y" : NULL;
    for (size_t axis = 0; axis < AXES; axis++) {
        /* Rounding about the middle treats left and right alike. */
        double half = arena_size[axis] / 2.0;
        double from_middle = clamp(orders->items[axis].number - half, -half, half);
        int code = 1 + (int)(half * HUNDREDTHS + round(from_middle * HUNDREDTHS));
        action->bytes[2 * axis] = (uint8_t)code;
        action->bytes[2 * axis + 1] = (uint8_t)(code >> 8);
    }
    return NULL;
}

/* False if there is no target. One that no bot could have sent is brought into the arena. */
static bool unpack(const struct action *action, int hundredths[AXES])
{
    for (size_t axis = 0; axis < AXES; axis++) {
        int code = action->bytes[2 * axis] | action->bytes[2 * axis + 1] << 8;
        int most = arena_size[axis] * HUNDREDTHS;
        if (!code)
            return false;
        hundredths[axis] = code - 1 < most ? code - 1 : most;
    }
    return true;
}

static void decode(const struct action *action, struct orders *orders)
{
    int hundredths[AXES];
    if (unpack(action, hundredths))
        for (size_t axis = 0; axis < AXES; axis++)
            orders_add_number(orders, (double)hundredths[axis] / HUNDREDTHS, AXES);
}

static void *create(const struct rules *rules, struct stream *stream)
{
    struct stickman *game = memory_zeroed(1, sizeof *game);
    int chosen = (int)rules->values[WEAPON_OPTION].number;
    int drawn = stream_below(stream, WEAPON_COUNT);
    stickman_init(game, chosen < WEAPON_COUNT ? chosen : drawn, stream);
    return game;
}

static void step(void *state, const struct action actions[], struct stream *stream)
{
    struct vector points[FIGHTER_COUNT];
    const struct vector *targets[FIGHTER_COUNT] = {NULL, NULL};
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        int hundredths[AXES];
        if (!unpack(&actions[seat], hundredths))
            continue;
        points[seat].x = (hundredths[0] - ARENA_WIDTH / 2.0 * HUNDREDTHS) / HUNDREDTHS;
        points[seat].y = (double)hundredths[1] / HUNDREDTHS;
        targets[seat] = &points[seat];
    }
    stickman_step(state, targets);
}

static bool is_over(const void *state)
{
    return stickman_is_over(state);
}

static struct score score(const void *state, int seat)
{
    const struct stickman *game = state;
    return (struct score){.points = game->fighters[seat].health};
}

static struct pace pace(const void *state)
{
    return (struct pace){.step_seconds = 1.0 / STICKMAN_STEPS_A_SECOND, .fuel_divisor = 1};
}

static struct copy_cost measure(const void *state, int seat)
{
    return (struct copy_cost){.size = sizeof(struct stickman)};
}

/* Nothing in the game is hidden. */
static void copy_state(void *copy, const void *state, int seat, struct stream *stream)
{
    memcpy(copy, state, sizeof(struct stickman));
}

static int step_fuel(const void *copy)
{
    const struct stickman *game = copy;
    return STEP_FUEL + NEAR_PAIR_FUEL * collisions_count_near(game->dolls);
}

const struct game stickman_game = {
    .name = "stickman",
    .title = "Stickman Fight: Ragdoll",
    .summary = "Two ragdolls swing themselves, and so their weapons, at each other.",
    .step_name = "step",
    .version = 1,
    .seats = FIGHTER_COUNT,
    .seat_names = {"orange", "blue"},
    .options = options,
    .option_count = COUNT_OF(options),
    .games = 5,
    .limits = (const struct game_limit[]){{"fuel", 100000}, {NULL}},
    .create = create,
    .destroy = free,
    .step = step,
    .is_over = is_over,
    .score = score,
    .pace = pace,
    .max_numbers = AXES,
    .action_size = AXES * sizeof(uint16_t),
    .encode = encode,
    .decode = decode,
    .fields = stickman_fields,
    .field_count = STICKMAN_FIELD_COUNT,
    .hashed_field_count = 7,
    .observe = stickman_observe,
    .stage = stickman_stage,
    .scene = stickman_scene,
    .forward_model = &(const struct forward_model){measure, copy_state, step_fuel},
};

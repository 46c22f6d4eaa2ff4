#include "engine/games/smash/generator.h"

#include "engine/games/smash/attempt.h"
#include "engine/games/smash/puzzles.h"

#include <inttypes.h>
#include <stdio.h>

enum { HARDEST_LEVEL = 20, LEVELS_A_LEDGE = 3, MOST_LEDGES = 4, FIRST_MIXED_PUZZLE = 2 };

static const double MOST_INK = 14;
/* The ink is the solution's length times this, from the first level to the hardest. */
static const double FIRST_INK_SHARE = 3.2, HARDEST_INK_SHARE = 1.3;
static const double UNSTEADINESS = 0.07; /* of a hand: the solution must work this far aside too */
static const double LEDGE_ROOM = 1;      /* around each ledge that is added */

static void init_stream(struct stream *stream, uint64_t key, int number)
{
    char seed[32];
    snprintf(seed, sizeof seed, "%" PRIu64, key);
    stream_init(stream, seed, (uint32_t)number);
}

/* An early level brings in a new puzzle. Later ones go round all but the easiest. */
static const struct puzzle *choose_puzzle(uint64_t key, int number, struct stream *stream)
{
    int first = 0;
    int count = 0;
    for (int i = PUZZLE_COUNT - 1; i >= 0; i--) {
        if (puzzles[i].first_level == number) {
            first = i;
            count++;
        }
    }
    if (count > 0)
        return &puzzles[first + stream_below(stream, count)];
    /* With an odd count, a stride of two meets them all, and never two of a kind in a row. */
    int mixed = PUZZLE_COUNT - FIRST_MIXED_PUZZLE;
    return &puzzles[FIRST_MIXED_PUZZLE + ((int)(key % (uint64_t)mixed) + 2 * number) % mixed];
}

/* Adds one above the egg, unless the place that is drawn for it is taken. */
static void try_to_add_ledge(struct level *level, struct stream *stream)
{
    double x = stream_between(stream, 1.2, BOARD_WIDTH - 1.2);
    double y = stream_between(stream, level->egg.y + 3, BOARD_HEIGHT - 2);
    double run = stream_between(stream, 0.6, 1.1);
    double rise = stream_between(stream, -0.4, 0.4);
    if (level_distance(level, cpv(x, y)) > run + LEDGE_ROOM)
        puzzle_add_bar(level, SOLID_LEDGE, cpv(x - run, y - rise), cpv(x + run, y + rise));
}

static double choose_ink(const struct stroke *solution, int number)
{
    double hardness = cpfmin(1, (number - 1.0) / (HARDEST_LEVEL - 1));
    double share = cpflerp(FIRST_INK_SHARE, HARDEST_INK_SHARE, hardness);
    return cpfmin(MOST_INK, ceil(2 * share * stroke_length(solution)) / 2);
}

/* The stroke moved sideways, and rounded as an action would round it. */
static struct stroke shifted(const struct stroke *stroke, double by)
{
    struct orders orders = {0};
    struct action action = {0};
    for (int i = 0; i < stroke->count; i++) {
        orders_add_number(&orders, stroke->points[i].x + by, ORDERS_MAX_NUMBERS);
        orders_add_number(&orders, stroke->points[i].y, ORDERS_MAX_NUMBERS);
    }
    stroke_encode(&orders, &action);
    return stroke_of_action(&action);
}

static bool smashes(const struct level *level, const struct stroke *stroke, double shift)
{
    struct stroke asked = shifted(stroke, shift);
    struct stroke drawn;
    return !stroke_fit(&asked, level, &drawn) && attempt_play(level, &drawn).outcome == SMASHED;
}

/* Tries a large blob from the top, and a small one from as low as it can be drawn. */
static bool falls_to_a_drop(const struct level *level)
{
    struct stroke high = {0};
    struct stroke low = {0};
    puzzle_draw_ring(&high, cpv(level->egg.x, BOARD_HEIGHT - 1), 0.6);
    puzzle_draw_ring(&low, cpv(level->egg.x, level->egg.y + level->keep_out + 0.5), 0.35);
    return smashes(level, &high, 0) || smashes(level, &low, 0);
}

static void lay_out(const struct puzzle *puzzle, int number, struct level *level,
                    struct stroke *solution, struct stream *stream)
{
    *level = (struct level){0};
    solution->count = 0;
    puzzle->lay_out(level, solution, stream);
    level->ink = choose_ink(solution, number);
    for (int i = 0; i < number / LEVELS_A_LEDGE && i < MOST_LEDGES; i++)
        try_to_add_ledge(level, stream);
    if (stream_below(stream, 2)) {
        level_mirror(level);
        for (int i = 0; i < solution->count; i++)
            solution->points[i].x = BOARD_WIDTH - solution->points[i].x;
    }
    *solution = shifted(solution, 0);
}

void generator_make_level(uint64_t key, int number, struct level *level, struct stroke *solution)
{
    struct stream stream;
    init_stream(&stream, key, number);
    const struct puzzle *puzzle = choose_puzzle(key, number, &stream);
    do
        lay_out(puzzle, number, level, solution, &stream);
    while (!smashes(level, solution, 0) || !smashes(level, solution, UNSTEADINESS) ||
           !smashes(level, solution, -UNSTEADINESS) || (number > 1 && falls_to_a_drop(level)));
}

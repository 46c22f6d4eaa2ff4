/* What docs/smash.md promises of the levels. */
#include "engine/base/maths.h"
#include "engine/games/smash/generator.h"
#include "tests/unit/games/smash/smash.h"

enum { LEVELS = 1000, NUMBERS = 25 };

static void the_generators_solution_smashes_the_egg_on_1000_levels(void **state)
{
    struct stream dice = dice_from("solutions");
    bool has_kind[SOLID_KINDS] = {0};
    for (int i = 0; i < LEVELS; i++) {
        struct smash game;
        smash_init(&game, stream_bits(&dice), 1 + i % NUMBERS, 1);
        attempt_with(&game, &game.solution);
        assert_string_equal(game.ending, "smashed");
        assert_int_equal(game.level.solids[0].kind, SOLID_PLATFORM);
        for (int solid = 0; solid < game.level.solid_count; solid++)
            has_kind[game.level.solids[solid].kind] = true;
        smash_finish(&game);
    }
    for (int kind = 0; kind < SOLID_KINDS; kind++)
        assert_true(has_kind[kind]);
}

/* A spiral, which is not a blob that the generator tries. */
static bool falls_to_a_blob(const struct level *level, struct stream *dice)
{
    cpVect centre = cpv(level->egg.x, stream_between(dice, level->egg.y + level->keep_out, 15.5));
    struct stroke blob = {0};
    struct stroke drawn;
    for (int i = 0; i < 20; i++) {
        double radius = 0.5 - i * 0.02;
        stroke_add(&blob, cpvadd(centre, cpvmult(cpv(maths_cos(i), maths_sin(i)), radius)));
    }
    return !stroke_fit(&blob, level, &drawn) && stroke_length(&drawn) > 0.9 &&
           attempt_play(level, &drawn).outcome == SMASHED;
}

static void a_straight_drop_solves_the_first_level_and_hardly_any_other(void **state)
{
    struct stream dice = dice_from("drops");
    int first = 0;
    int later = 0;
    for (int i = 0; i < 10 * NUMBERS; i++) {
        struct level level;
        struct stroke solution;
        generator_make_level(stream_bits(&dice), 1 + i % NUMBERS, &level, &solution);
        *(i % NUMBERS == 0 ? &first : &later) += falls_to_a_blob(&level, &dice);
    }
    assert_in_range(first, 8, 10);
    assert_in_range(later, 0, 10 * NUMBERS / 20);
}

static void later_levels_have_more_in_the_way_and_less_ink_to_spare(void **state)
{
    static const int numbers[] = {2, 8, 20};
    int solids[COUNT_OF(numbers)] = {0};
    double spare[COUNT_OF(numbers)] = {0};
    for (size_t i = 0; i < COUNT_OF(numbers); i++) {
        for (uint64_t key = 0; key < 28; key++) {
            struct level level;
            struct stroke solution;
            generator_make_level(key, numbers[i], &level, &solution);
            solids[i] += level.solid_count;
            spare[i] += level.ink / stroke_length(&solution);
        }
        assert_true(i == 0 || (solids[i] > solids[i - 1] && spare[i] < spare[i - 1]));
    }
}

static void nothing_moves_until_the_drawing_moves_it(void **state)
{
    for (int number = 1; number <= NUMBERS; number++) {
        struct level level;
        struct stroke solution;
        generator_make_level(3, number, &level, &solution);
        /* Far above the board, where it falls for longer than this test looks. */
        struct stroke aloft = {2, {{4, 100}, {5, 100}}};
        struct attempt attempt;
        attempt_init(&attempt, &level, &aloft);
        for (int step = 0; step < 240; step++)
            attempt_step(&attempt);
        for (int i = 0; i < level.solid_count; i++)
            assert_true(
                cpvnear(attempt_solid_pose(&attempt, i).centre, level.solids[i].centre, 0.03));
        attempt_finish(&attempt);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_generators_solution_smashes_the_egg_on_1000_levels),
        cmocka_unit_test(a_straight_drop_solves_the_first_level_and_hardly_any_other),
        cmocka_unit_test(later_levels_have_more_in_the_way_and_less_ink_to_spare),
        cmocka_unit_test(nothing_moves_until_the_drawing_moves_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

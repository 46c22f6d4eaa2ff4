/* The rules of docs/smash.md, on a level that is laid out by hand. */
#include "tests/unit/games/smash/smash.h"

/* A platform from x = 1 to 8 and 2 high, the egg on it at 6, and a ledge whose top is at 8. */
static const struct level PLAIN = {
    .egg = {6, 2.55},
    .keep_out = 2,
    .ink = 10,
    .solid_count = 2,
    .solids = {{SOLID_PLATFORM, {4.5, 1}, .width = 7, .height = 2, .axis = {1, 0}},
               {SOLID_LEDGE, {2.5, 7.85}, .width = 2, .height = 0.3, .axis = {1, 0}}},
};

static const struct stroke ON_THE_EGG = {2, {{6, 10}, {6, 12}}};
static const struct stroke ON_THE_LEDGE = {2, {{2, 9}, {3, 9}}};
static const struct stroke PAST_THE_PLATFORM = {2, {{0.3, 9}, {0.3, 10}}};

static void begin(struct smash *game, int levels)
{
    smash_init(game, 1, 1, levels);
    game->level = PLAIN;
}

static struct stroke fit(struct stroke asked)
{
    struct stroke drawn;
    assert_null(stroke_fit(&asked, &PLAIN, &drawn));
    return drawn;
}

static void assert_ends_at(struct stroke drawn, int count, double x, double y)
{
    assert_int_equal(drawn.count, count);
    assert_within(drawn.points[count - 1].x, x, 0.0101);
    assert_within(drawn.points[count - 1].y, y, 0.0101);
}

static void a_stroke_stops_short_at_a_solid_the_edge_the_zone_and_the_end_of_the_ink(void **state)
{
    assert_ends_at(fit((struct stroke){3, {{2.5, 10}, {2.5, 5}, {1, 5}}}), 2, 2.5, 8.12);
    assert_ends_at(fit((struct stroke){3, {{7, 12}, {30, 12}, {7, 13}}}), 2, 9, 12);
    assert_ends_at(fit((struct stroke){3, {{6, 7}, {6, 3}, {6, 9}}}), 2, 6, 4.55);
    assert_ends_at(fit((struct stroke){4, {{1, 12}, {8, 12}, {1, 12}, {1, 14}}}), 3, 5, 12);
}

static void a_point_too_close_to_the_last_is_dropped(void **state)
{
    assert_ends_at(fit((struct stroke){5, {{4, 12}, {4, 12}, {4.09, 12}, {4.1, 12}, {4.15, 12}}}),
                   2, 4.1, 12);
}

static void an_unusable_stroke_fails_at_once_and_has_a_reason(void **state)
{
    static const struct {
        struct stroke stroke;
        const char *reason;
    } cases[] = {
        {{0}, "two points"},
        {{1, {{4, 12}}}, "two points"},
        {{3, {{4, 12}, {4, 12}, {4, 12}}}, "less than 0.1"},
        {{2, {{-1, 12}, {4, 12}}}, "off the board"},
        {{2, {{1e300, -1e300}, {4, 12}}}, "off the board"},
        {{2, {{6, 4}, {6, 12}}}, "keepOut"},
        {{2, {{2.5, 7.9}, {2.5, 12}}}, "in a solid"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct smash game;
        struct stroke drawn;
        begin(&game, 1);
        struct action action = action_of(&cases[i].stroke);
        assert_contains(smash_draw(&game, &action, &drawn), cases[i].reason);
        assert_int_equal(attempt_with(&game, &cases[i].stroke), 0);
        assert_string_equal(game.ending, "unusable");
        assert_int_equal(game.failures, 1);
        smash_finish(&game);
    }
}

/* From 0.02 above the egg a stick of mass 2 lands at 0.7 units a second, and from 1 at 4.8. */
static void only_a_hard_enough_blow_smashes_the_egg(void **state)
{
    struct level level = PLAIN;
    double top = level.egg.y + 0.55 + 0.12;
    struct stroke gentle = {2, {{6, top + 0.02}, {6, top + 2.02}}};
    struct stroke hard = {2, {{6, top + 1}, {6, top + 3}}};
    struct stroke light = {2, {{6, top + 1}, {6, top + 1.5}}};
    assert_int_equal(attempt_play(&level, &hard).outcome, SMASHED);
    assert_int_not_equal(attempt_play(&level, &gentle).outcome, SMASHED);
    assert_int_not_equal(attempt_play(&level, &light).outcome, SMASHED);
    assert_close(attempt_play(&level, &light).nearest, 0);
}

/* The drawing is too light to do it, and tips the boulder off the very end of a ledge. */
static void a_boulder_that_the_drawing_sets_moving_can_smash_it(void **state)
{
    struct level level = PLAIN;
    struct stroke speck = {2, {{4.8, 9}, {4.8, 9.3}}};
    level.solids[1].centre = cpv(3.6, 5.85);
    assert_int_not_equal(attempt_play(&level, &speck).outcome, SMASHED);
    level.solids[2] = (struct solid){SOLID_BOULDER, {4.59, 6.5}, 0.5, .axis = {1, 0}};
    level.solid_count++;
    assert_int_equal(attempt_play(&level, &PAST_THE_PLATFORM).outcome, LEFT_THE_BOARD);
    assert_int_equal(attempt_play(&level, &speck).outcome, SMASHED);
}

static void an_attempt_fails_at_rest_off_the_board_or_after_ten_seconds(void **state)
{
    struct attempt_report report = attempt_play(&PLAIN, &ON_THE_LEDGE);
    assert_int_equal(report.outcome, CAME_TO_REST);
    assert_within(report.nearest, cpvdist(cpv(3, 8.12), PLAIN.egg) - 0.12 - 0.55, 0.05);
    assert_int_equal(attempt_play(&PLAIN, &PAST_THE_PLATFORM).outcome, LEFT_THE_BOARD);

    /* At the top speed of 18 units a second, this takes over ten to come down. */
    report = attempt_play(&PLAIN, &(struct stroke){2, {{4, 200}, {5, 200}}});
    assert_int_equal(report.outcome, RAN_OUT_OF_TIME);
    assert_int_equal(report.steps, 600);
}

static void an_egg_scores_1000_less_200_a_failure_and_up_to_100_for_ink(void **state)
{
    for (int failures = 0; failures < 3; failures++) {
        struct smash game;
        begin(&game, 1);
        for (int i = 0; i < failures; i++)
            attempt_with(&game, &ON_THE_LEDGE);
        attempt_with(&game, &ON_THE_EGG);
        assert_int_equal(game.score, 1000 - 200 * failures - 20);
        smash_finish(&game);
    }
}

static void three_failures_end_a_level_and_the_last_level_ends_the_run(void **state)
{
    struct smash game;
    begin(&game, 2);
    for (int i = 0; i < 6; i++) {
        assert_int_equal(game.number, 1 + i / 3);
        assert_int_equal(game.failures, i % 3);
        attempt_with(&game, &(struct stroke){0});
    }
    assert_int_equal(game.phase, FINISHED);
    assert_int_equal(game.score, 0);
    smash_finish(&game);
}

static void a_run_that_starts_later_meets_the_same_level(void **state)
{
    struct smash whole;
    struct smash later;
    smash_init(&whole, 5, 1, 3);
    smash_init(&later, 5, 3, 1);
    while (whole.number < 3)
        attempt_with(&whole, &(struct stroke){0});
    assert_true(cpveql(whole.level.egg, later.level.egg));
    assert_int_equal(later.score, 2000);
    smash_finish(&whole);
    smash_finish(&later);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stroke_stops_short_at_a_solid_the_edge_the_zone_and_the_end_of_the_ink),
        cmocka_unit_test(a_point_too_close_to_the_last_is_dropped),
        cmocka_unit_test(an_unusable_stroke_fails_at_once_and_has_a_reason),
        cmocka_unit_test(only_a_hard_enough_blow_smashes_the_egg),
        cmocka_unit_test(a_boulder_that_the_drawing_sets_moving_can_smash_it),
        cmocka_unit_test(an_attempt_fails_at_rest_off_the_board_or_after_ten_seconds),
        cmocka_unit_test(an_egg_scores_1000_less_200_a_failure_and_up_to_100_for_ink),
        cmocka_unit_test(three_failures_end_a_level_and_the_last_level_ends_the_run),
        cmocka_unit_test(a_run_that_starts_later_meets_the_same_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

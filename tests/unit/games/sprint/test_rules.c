/* Cyber Sprint's rules, on courses that are laid by hand. */
#include "engine/game/game.h"
#include "engine/games/sprint/rules.h"
#include "tests/unit/unit.h"

extern const struct game sprint_game;

enum { A_JUMP = 1 << JUMP, A_SLIDE = 1 << SLIDE };

static struct sprint game;

static void empty_course(void)
{
    game = (struct sprint){.runner.last_step = 180 * 60, .is_copy = true};
}

/* The words are for the first step alone. */
static void play(unsigned words, int steps)
{
    for (; steps > 0 && !sprint_is_over(&game.runner); steps--, words = 0)
        sprint_step(&game, words, NULL);
}

static void it_starts_at_5_units_a_second_and_gets_steadily_faster(void **state)
{
    empty_course();
    assert_close(sprint_game.pace(&game).step_seconds, 1.0 / 60);
    play(0, 1);
    assert_close(game.runner.x, 5.0 / 60);
    for (double stride = game.runner.x; !sprint_is_over(&game.runner);) {
        double before = game.runner.x;
        play(game.runner.step % 3, 1);
        assert_true(game.runner.x - before > stride);
        stride = game.runner.x - before;
    }
    assert_int_equal(game.runner.step, 180 * 60);
    assert_string_equal(sprint_game.options[0].preset, "180");
}

static void a_jump_is_2_units_high_and_44_steps_long(void **state)
{
    empty_course();
    play(A_JUMP, 22);
    assert_within(game.runner.y, 2.017, 0.001);
    play(A_JUMP, 21);
    assert_int_equal(sprint_pose(&game.runner), JUMPING);
    play(0, 1);
    assert_int_equal(sprint_pose(&game.runner), RUNNING);
}

static void a_jump_asked_for_just_before_landing_is_kept(void **state)
{
    for (int early = 1; early < 44; early++) {
        empty_course();
        play(A_JUMP, 44 - early);
        play(A_JUMP, early + 1);
        assert_int_equal(sprint_pose(&game.runner), early <= 8 ? JUMPING : RUNNING);
    }
}

static void a_slide_lasts_36_steps_and_a_jump_ends_it(void **state)
{
    empty_course();
    play(A_SLIDE | A_JUMP, 36);
    assert_int_equal(sprint_pose(&game.runner), SLIDING);
    play(0, 1);
    assert_int_equal(sprint_pose(&game.runner), RUNNING);
    play(A_SLIDE, 5);
    play(A_JUMP, 1);
    assert_int_equal(sprint_pose(&game.runner), JUMPING);
}

static void a_slide_in_the_air_is_a_dive(void **state)
{
    empty_course();
    play(A_JUMP, 22);
    play(A_SLIDE, 8);
    assert_int_equal(sprint_pose(&game.runner), SLIDING);
}

/* Whether any one moment for the move passes the obstacle. */
static bool is_passed_by(struct obstacle obstacle, unsigned words)
{
    obstacle.x = 5;
    for (int wait = 0; wait < 80; wait++) {
        empty_course();
        game.course.obstacles[game.course.obstacle_count++] = obstacle;
        play(0, wait);
        play(words, 120);
        assert_int_equal(game.runner.passed, !game.runner.has_crashed);
        if (game.runner.passed)
            return true;
    }
    return false;
}

static void each_kind_of_obstacle_is_passed_by_its_own_move_alone(void **state)
{
    static const unsigned moves[OBSTACLE_KINDS] = {
        [CRATE] = A_JUMP,       [LOW_LASER] = A_JUMP, [PIT] = A_JUMP,
        [HIGH_LASER] = A_SLIDE, [GATE] = A_SLIDE,
    };
    struct stream dice = dice_from("kinds");
    unsigned kinds = 0;
    for (int i = 0; i < 40; i++) {
        sprint_init(&game, 180, &dice);
        struct obstacle obstacle = game.course.obstacles[0];
        kinds |= 1U << obstacle.kind;
        for (unsigned words = 0; words <= A_SLIDE; words++)
            assert_int_equal(is_passed_by(obstacle, words), words == moves[obstacle.kind]);
    }
    assert_int_equal(kinds, (1U << OBSTACLE_KINDS) - 1);
}

static void points_are_whole_units_10_an_obstacle_and_5_a_star(void **state)
{
    empty_course();
    game.course = (struct course){
        .obstacle_count = 1,
        .obstacles = {{GATE, 1, 0.9, 0.8, 3.7}},
        .star_count = 4,
        .stars = {{0.5, 0.4}, {2.2, 1.3}, {4, 1.3}, {4.5, 2.6}},
    };
    play(A_SLIDE, 70);
    assert_within(game.runner.x, 5.87, 0.01);
    assert_int_equal(game.runner.stars_taken, 2);
    assert_int_equal(sprint_game.score(&game, 0).points, 5 + 10 + 2 * 5);
}

static void a_copy_knows_the_screen_and_nothing_beyond(void **state)
{
    struct sprint copy = {0};
    empty_course();
    game.course = (struct course){
        .obstacle_count = 2,
        .obstacles = {{PIT, 15, -2, 3, 2}, {CRATE, 22, 0, 0.8, 0.8}},
        .star_count = 2,
        .stars = {{16.2, 1.3}, {16.4, 1.3}},
    };
    sprint_game.forward_model->copy(&copy, &game, 0, NULL);
    assert_int_equal(copy.course.obstacle_count, 1);
    assert_close(copy.course.obstacles[0].width, 1);
    assert_int_equal(copy.course.star_count, 1);
    game = copy;
    game.runner.x = 17;
    play(0, 180 * 60);
    assert_false(game.runner.has_crashed);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_starts_at_5_units_a_second_and_gets_steadily_faster),
        cmocka_unit_test(a_jump_is_2_units_high_and_44_steps_long),
        cmocka_unit_test(a_jump_asked_for_just_before_landing_is_kept),
        cmocka_unit_test(a_slide_lasts_36_steps_and_a_jump_ends_it),
        cmocka_unit_test(a_slide_in_the_air_is_a_dive),
        cmocka_unit_test(each_kind_of_obstacle_is_passed_by_its_own_move_alone),
        cmocka_unit_test(points_are_whole_units_10_an_obstacle_and_5_a_star),
        cmocka_unit_test(a_copy_knows_the_screen_and_nothing_beyond),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Cyber Sprint's courses, which come from the seed. */
#include "engine/games/sprint/rules.h"
#include "tests/unit/unit.h"

enum { COURSES = 1000, USUAL_SECONDS = 180, MOST_SECONDS = 1200 };

/* Centres each move on the next obstacle. It looks less far ahead than the screen shows. */
static unsigned choose_move(const struct sprint *game)
{
    const struct runner *runner = &game->runner;
    const struct obstacle *next = game->course.obstacles;
    while (sprint_has_passed(runner, next))
        next++;
    double ahead = next->x + next->width / 2 - runner->x;
    bool is_overhead = next->kind == HIGH_LASER || next->kind == GATE;
    double reach = (is_overhead ? 0.3 : JUMP_SECONDS / 2) * runner_speed_at(runner->x);
    if (ahead < 0 || ahead > reach || runner->y > 0)
        return 0;
    assert_true(next->x + next->width < runner->x + SCREEN_AHEAD);
    return 1U << (is_overhead ? SLIDE : JUMP);
}

static void every_course_can_be_run_to_its_end(void **state)
{
    struct stream dice = dice_from("courses");
    for (int i = 0; i < COURSES; i++) {
        struct sprint game;
        sprint_init(&game, i % 50 ? USUAL_SECONDS : MOST_SECONDS, &dice);
        while (!sprint_is_over(&game.runner))
            sprint_step(&game, choose_move(&game), &dice);
        assert_false(game.runner.has_crashed);
    }
}

static void the_course_is_the_same_whatever_the_runner_does(void **state)
{
    struct stream whims = dice_from("whims");
    struct stream dice[2] = {dice_from("course"), dice_from("course")};
    struct sprint games[2];
    for (int i = 0; i < 2; i++)
        sprint_init(&games[i], USUAL_SECONDS, &dice[i]);
    while (!sprint_is_over(&games[0].runner)) {
        sprint_step(&games[0], choose_move(&games[0]), &dice[0]);
        sprint_step(&games[1], (unsigned)roll(&whims, 3), &dice[1]);
        assert_true(games[0].course.laid_to == games[1].course.laid_to);
    }
    assert_true(stream_bits(&dice[0]) == stream_bits(&dice[1]));
}

static void each_minute_is_more_crowded_than_the_last(void **state)
{
    struct stream dice = dice_from("crowding");
    struct sprint game;
    int passed[3] = {0};
    sprint_init(&game, USUAL_SECONDS, &dice);
    for (int step = 0; step < USUAL_SECONDS * 60; step++) {
        int before = game.runner.passed;
        sprint_step(&game, choose_move(&game), &dice);
        passed[step / 3600] += game.runner.passed - before;
    }
    assert_true(passed[0] < passed[1] && passed[1] < passed[2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_course_can_be_run_to_its_end),
        cmocka_unit_test(the_course_is_the_same_whatever_the_runner_does),
        cmocka_unit_test(each_minute_is_more_crowded_than_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

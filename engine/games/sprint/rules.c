#include "engine/games/sprint/rules.h"

#include <math.h>

enum { OBSTACLE_POINTS = 10, STAR_POINTS = 5 };

static const double STEP_SECONDS = 1.0 / SPRINT_STEPS_A_SECOND;

void sprint_init(struct sprint *game, int max_seconds, struct stream *stream)
{
    *game = (struct sprint){.runner.last_step = max_seconds * SPRINT_STEPS_A_SECOND};
    course_extend(&game->course, 0, stream);
}

enum pose sprint_pose(const struct runner *runner)
{
    if (runner->y > 0)
        return JUMPING;
    return runner->slide_steps > 0 ? SLIDING : RUNNING;
}

int sprint_score(const struct runner *runner)
{
    return (int)runner->x + OBSTACLE_POINTS * runner->passed + STAR_POINTS * runner->stars_taken;
}

static void obey(struct runner *runner, unsigned words)
{
    runner->slide_steps -= runner->slide_steps > 0;
    runner->jump_steps -= runner->jump_steps > 0;
    if (words >> SLIDE & 1) {
        runner->slide_steps = SLIDE_STEPS;
        runner->jump_steps = 0;
        if (runner->y > 0)
            runner->yv = fmin(runner->yv, -DIVE_SPEED);
    } else if (words >> JUMP & 1) {
        runner->jump_steps = KEPT_JUMP_STEPS + 1;
    }
    if (runner->y == 0 && runner->jump_steps > 0) {
        runner->yv = JUMP_SPEED;
        runner->jump_steps = runner->slide_steps = 0;
    }
}

static void move(struct runner *runner)
{
    runner->x += runner_speed_at(runner->x) * STEP_SECONDS;
    runner->y += (runner->yv - GRAVITY * STEP_SECONDS / 2) * STEP_SECONDS;
    runner->yv -= GRAVITY * STEP_SECONDS;
    /* A whole jump ends on the ground exactly, but for rounding. */
    if (runner->y < 1e-9)
        runner->y = runner->yv = 0;
}

static double height_of(const struct runner *runner)
{
    return sprint_pose(runner) == SLIDING ? SLIDING_HEIGHT : STANDING_HEIGHT;
}

static bool is_stopped_by(const struct runner *runner, const struct obstacle *obstacle)
{
    double heel = runner->x - RUNNER_WIDTH / 2;
    double toe = runner->x + RUNNER_WIDTH / 2;
    double far_edge = obstacle->x + obstacle->width;
    if (obstacle->kind == PIT)
        return runner->y == 0 && heel > obstacle->x && toe < far_edge;
    return toe > obstacle->x && heel < far_edge && runner->y < obstacle->y + obstacle->height &&
           runner->y + height_of(runner) > obstacle->y;
}

static void take_stars(struct runner *runner, struct course *course)
{
    double reach = RUNNER_WIDTH / 2 + STAR_RADIUS;
    for (int i = 0; i < course->star_count && course->stars[i].x < runner->x + reach;) {
        const struct star *star = &course->stars[i];
        if (star->x > runner->x - reach && star->y + STAR_RADIUS > runner->y &&
            star->y - STAR_RADIUS < runner->y + height_of(runner)) {
            course_remove_star(course, i);
            runner->stars_taken++;
        } else {
            i++;
        }
    }
}

void sprint_step(struct sprint *game, unsigned words, struct stream *stream)
{
    struct runner *runner = &game->runner;
    struct course *course = &game->course;
    const struct runner before = *runner;
    runner->step++;
    obey(runner, words);
    move(runner);
    for (int i = 0; i < course->obstacle_count; i++) {
        const struct obstacle *obstacle = &course->obstacles[i];
        runner->has_crashed |= is_stopped_by(runner, obstacle);
        runner->passed +=
            sprint_has_passed(runner, obstacle) && !sprint_has_passed(&before, obstacle);
    }
    take_stars(runner, course);
    course_trim(course, runner->x);
    if (!game->is_copy)
        course_extend(course, runner->x, stream);
}

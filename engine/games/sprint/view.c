#include "engine/games/sprint/view.h"

#include "engine/games/sprint/rules.h"

#include <math.h>

enum field { STEP, SCORE, PASSED, STARS_TAKEN, X, Y, YV, SPEED, POSE, CRASHED, OBSTACLES, STARS };

const char *const sprint_fields[SPRINT_FIELD_COUNT] = {
    "step", "score", "passed", "starsTaken", "x",         "y",
    "yv",   "speed", "pose",   "crashed",    "obstacles", "stars",
};

static const char *const pose_names[] = {"running", "jumping", "sliding"};
static const char *const kind_names[OBSTACLE_KINDS] = {
    "crate", "low laser", "pit", "high laser", "gate",
};

/* Leaves out those that end at or before `from`. */
static void write_obstacles(const struct course *course, double from, struct view *view)
{
    const struct obstacle *obstacle = course->obstacles;
    const struct obstacle *end = obstacle + course->obstacle_count;
    while (obstacle < end && obstacle->x + obstacle->width <= from)
        obstacle++;
    view_list(view, (size_t)(end - obstacle));
    for (; obstacle < end; obstacle++) {
        view_record(view, 5);
        view_word(view_key(view, "kind"), kind_names[obstacle->kind]);
        view_number(view_key(view, "x"), obstacle->x);
        view_number(view_key(view, "y"), obstacle->y);
        view_number(view_key(view, "width"), obstacle->width);
        view_number(view_key(view, "height"), obstacle->height);
        view_close(view);
    }
    view_close(view);
}

static void write_stars(const struct course *course, double from, struct view *view)
{
    const struct star *star = course->stars;
    const struct star *end = star + course->star_count;
    while (star < end && star->x + STAR_RADIUS <= from)
        star++;
    view_list(view, (size_t)(end - star));
    for (; star < end; star++) {
        view_record(view, 2);
        view_number(view_key(view, "x"), star->x);
        view_number(view_key(view, "y"), star->y);
        view_close(view);
    }
    view_close(view);
}

static void write_field(const struct runner *runner, const struct course *course, double from,
                        size_t field, struct view *view)
{
    const int counts[] = {runner->step, sprint_score(runner), runner->passed, runner->stars_taken};
    const double measures[] = {runner->x, runner->y, runner->yv, runner_speed_at(runner->x)};
    if (field < X)
        view_integer(view, counts[field]);
    else if (field < POSE)
        view_number(view, measures[field - X]);
    else if (field == POSE)
        view_word(view, pose_names[sprint_pose(runner)]);
    else if (field == CRASHED)
        view_boolean(view, runner->has_crashed);
    else if (field == OBSTACLES)
        write_obstacles(course, from, view);
    else
        write_stars(course, from, view);
}

void sprint_observe(const void *state, int seat, size_t field, struct view *view)
{
    const struct sprint *game = state;
    double heel = game->runner.x - RUNNER_WIDTH / 2;
    if (field < OBSTACLES || seat == GAME_SPECTATOR) {
        write_field(&game->runner, &game->course, heel, field, view);
        return;
    }
    struct course screen = {0};
    course_copy_screen(&screen, &game->course, game->runner.x);
    write_field(&game->runner, &screen, heel, field, view);
}

void sprint_stage(const void *state, int seat, struct view *view)
{
    view_record(view, 2);
    view_integer(view_key(view, "behind"), SCREEN_BEHIND);
    view_integer(view_key(view, "ahead"), SCREEN_AHEAD);
    view_close(view);
}

void sprint_scene(const void *state, int seat, struct view *view)
{
    const struct sprint *game = state;
    struct course screen = {0};
    course_copy_screen(&screen, &game->course, game->runner.x);
    view_record(view, SPRINT_FIELD_COUNT);
    for (size_t field = 0; field < SPRINT_FIELD_COUNT; field++)
        write_field(&game->runner, &screen, -INFINITY, field, view_key(view, sprint_fields[field]));
    view_close(view);
}

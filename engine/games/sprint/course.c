/*
 * Any course can be run: each obstacle leaves some time in which a jump or a slide will pass it,
 * and the middles of two obstacles are always further apart than a jump is long.
 */
#include "engine/games/sprint/course.h"

#include "engine/base/memory.h"
#include "engine/games/sprint/runner.h"

#include <math.h>
#include <string.h>

static const double FIRST_OBSTACLE = 17;

/* Heights of stars: for the feet, for the head, in a short jump, and at the top of a full one. */
static const double STAR_LANES[] = {0.4, 1.3, 2.6, 3.6};
static const double STAR_SPACING = 0.9;

static const struct shape {
    double y, height;
    double unit; /* its width is a whole number of these */
} shapes[OBSTACLE_KINDS] = {
    [CRATE] = {0, 0.8, 0.8},        [LOW_LASER] = {0.3, 0.3, 0.2}, [PIT] = {-2, 2, 0.2},
    [HIGH_LASER] = {1.2, 0.9, 0.2}, [GATE] = {0.9, 3.7, 0.8},
};

/* From 0 at the start, towards 1. */
static double difficulty_at(double distance)
{
    return distance / (distance + 350);
}

/* For how long the right move keeps the runner clear of this kind of obstacle. */
static double clear_seconds(enum obstacle_kind kind)
{
    if (kind == HIGH_LASER)
        return (double)SLIDE_STEPS / SPRINT_STEPS_A_SECOND;
    double top = shapes[kind].y + shapes[kind].height;
    return 2 * sqrt(JUMP_SPEED * JUMP_SPEED - 2 * GRAVITY * top) / GRAVITY;
}

/* The wider it is, the less time there is to choose the moment for the move. */
static double choose_width(enum obstacle_kind kind, double middle, struct stream *stream)
{
    double unit = shapes[kind].unit;
    if (kind == GATE)
        return unit;
    double leeway = (0.36 - 0.26 * difficulty_at(middle)) * stream_between(stream, 1, 1.4);
    double widest = (clear_seconds(kind) - leeway) * runner_speed_at(middle);
    /* A toe or a heel is enough to stand on a pit's edge, and to touch anything else. */
    widest += kind == PIT ? RUNNER_WIDTH : -RUNNER_WIDTH;
    return fmax(0.8, unit * floor(widest / unit));
}

static struct obstacle choose_obstacle(double middle, struct stream *stream)
{
    enum obstacle_kind kind = stream_below(stream, OBSTACLE_KINDS);
    double width = choose_width(kind, middle, stream);
    return (struct obstacle){kind, middle - width / 2, shapes[kind].y, width, shapes[kind].height};
}

static double choose_gap(double from, struct stream *stream)
{
    double ease = 1 - difficulty_at(from);
    double rest = 0.1 + 1.3 * ease * ease * stream_between(stream, 0.5, 1.5);
    return (JUMP_SECONDS + rest) * runner_speed_at(from);
}

static void add_star(struct course *course, double x, double y)
{
    REQUIRE(course->star_count < MAX_STARS);
    int index = course->star_count++;
    for (; index > 0 && course->stars[index - 1].x > x; index--)
        course->stars[index] = course->stars[index - 1];
    course->stars[index] = (struct star){x, y};
}

/* Two short rows somewhere in the stretch, one low and one high. Often only one can be taken. */
static void add_rows(struct course *course, double from, double to, struct stream *stream)
{
    for (int row = 0; row < 2; row++) {
        int count = 1 + stream_below(stream, 3);
        double y = STAR_LANES[2 * row + stream_below(stream, 2)];
        double length = (count - 1) * STAR_SPACING;
        double x = stream_between(stream, from, to - length);
        for (int i = 0; i < count && from + length < to; i++)
            add_star(course, x + i * STAR_SPACING, y);
    }
}

/* Three stars on the path of the runner's head, in a jump that is a little early or late. */
static void add_arc(struct course *course, double middle, struct stream *stream)
{
    double speed = runner_speed_at(middle);
    double peak = middle + stream_between(stream, -0.12, 0.12) * speed;
    double top = JUMP_SPEED * JUMP_SPEED / (2 * GRAVITY) + STANDING_HEIGHT;
    for (int i = -1; i <= 1; i++) {
        double seconds = 0.18 * i;
        add_star(course, peak + seconds * speed, top - GRAVITY * seconds * seconds / 2);
    }
}

static void add_obstacle(struct course *course, struct stream *stream)
{
    bool is_first = course->laid_to == 0;
    double middle =
        is_first ? FIRST_OBSTACLE : course->laid_to + choose_gap(course->laid_to, stream);
    struct obstacle obstacle = choose_obstacle(middle, stream);
    const struct obstacle *last = &course->obstacles[is_first ? 0 : course->obstacle_count - 1];
    add_rows(course, is_first ? FIRST_OBSTACLE / 3 : last->x + last->width + 1, obstacle.x - 1,
             stream);
    if (obstacle.kind <= PIT && stream_below(stream, 2))
        add_arc(course, middle, stream);

    REQUIRE(course->obstacle_count < MAX_OBSTACLES);
    course->obstacles[course->obstacle_count++] = obstacle;
    course->laid_to = middle;
}

void course_extend(struct course *course, double distance, struct stream *stream)
{
    while (course->laid_to < distance + SCREEN_AHEAD)
        add_obstacle(course, stream);
}

void course_remove_star(struct course *course, int index)
{
    course->star_count--;
    memmove(&course->stars[index], &course->stars[index + 1],
            (size_t)(course->star_count - index) * sizeof *course->stars);
}

void course_trim(struct course *course, double distance)
{
    double edge = distance - SCREEN_BEHIND;
    struct obstacle *first = course->obstacles;
    if (course->obstacle_count > 0 && first->x + first->width < edge)
        memmove(first, first + 1, (size_t)--course->obstacle_count * sizeof *first);
    while (course->star_count > 0 && course->stars[0].x + STAR_RADIUS < edge)
        course_remove_star(course, 0);
}

static bool is_on_screen(const struct star *star, double distance)
{
    return star->x - STAR_RADIUS < distance + SCREEN_AHEAD;
}

void course_copy_screen(struct course *screen, const struct course *course, double distance)
{
    double edge = distance + SCREEN_AHEAD;
    for (int i = 0; i < course->obstacle_count && course->obstacles[i].x < edge; i++) {
        const struct obstacle *whole = &course->obstacles[i];
        struct obstacle *part = &screen->obstacles[screen->obstacle_count++];
        memcpy(part, whole, sizeof *part);
        part->width = fmin(whole->width, edge - whole->x);
    }
    for (int i = 0; i < course->star_count && is_on_screen(&course->stars[i], distance); i++)
        screen->stars[screen->star_count++] = course->stars[i];
}

void course_redraw_secrets(struct course *course, double distance, struct stream *stream)
{
    double edge = distance + SCREEN_AHEAD;
    for (int i = 0; i < course->obstacle_count; i++) {
        struct obstacle *obstacle = &course->obstacles[i];
        double overhang = obstacle->x + obstacle->width - edge;
        if (obstacle->x >= edge) {
            double x = stream_between(stream, edge, obstacle->x + 1);
            *obstacle = choose_obstacle(x, stream);
            obstacle->x = x;
        } else if (overhang > 0) {
            obstacle->width += overhang * stream_between(stream, -0.5, 0.5);
        }
    }
    for (int i = 0; i < course->star_count; i++)
        if (!is_on_screen(&course->stars[i], distance))
            course->stars[i].y = STAR_LANES[stream_below(stream, COUNT_OF(STAR_LANES))];
}

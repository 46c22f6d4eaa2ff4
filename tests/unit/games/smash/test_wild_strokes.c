/* Whatever is drawn, on whatever level, the physics stays sound. */
#include "engine/base/maths.h"
#include "engine/games/smash/generator.h"
#include "tests/unit/games/smash/smash.h"

enum { LEVELS = 24, STROKES_A_LEVEL = 24, LOOKS_A_STEP = 3 };

/* To pass through the thinnest solid, the middle of the line must get 0.15 into it. */
static const double DEEPEST = 0.1;

static cpVect anywhere(struct stream *dice)
{
    return cpv(stream_between(dice, 0, 9), stream_between(dice, 0, 16));
}

static cpVect near(cpVect point, double reach, struct stream *dice)
{
    double x = stream_between(dice, -reach, reach);
    return cpvadd(point, cpv(x, stream_between(dice, -reach, reach)));
}

enum style { VAST, REPEATED, ACROSS, SCRIBBLE, WALK, SPECK, FLAT, STYLES };

static cpVect next_point(enum style style, cpVect first, cpVect last, struct stream *dice)
{
    switch (style) {
    case VAST:
        return near(first, roll(dice, 2) ? 1e300 : 40, dice);
    case REPEATED:
        return roll(dice, 2) ? first : cpv(first.x, first.y + 0.5);
    case ACROSS:
        return anywhere(dice);
    case SCRIBBLE:
        return near(first, 0.12, dice);
    case WALK:
        return near(last, 0.2, dice);
    case SPECK:
        return cpv(first.x + 0.1, first.y);
    default:
        return cpv(last.x + stream_between(dice, -0.3, 0.4), first.y);
    }
}

/* It goes through an action, as a bot's would. Half of them start at the top, to fall fastest. */
static struct stroke wild_stroke(struct stream *dice)
{
    static const size_t counts[] = {1, 2, 3, 20, 128, 128};
    enum style style = (enum style)roll(dice, STYLES);
    cpVect first = anywhere(dice);
    first.y = roll(dice, 2) ? 15.3 : first.y;
    struct stroke stroke = {0};
    cpVect point = first;
    for (size_t left = counts[roll(dice, COUNT_OF(counts))]; left > 0; left--) {
        stroke_add(&stroke, point);
        point = next_point(style, first, point, dice);
    }
    struct action action = action_of(&stroke);
    return stroke_of_action(&action);
}

/* A pose whose angle is a unit vector. */
struct frame {
    cpVect centre, axis;
};

static struct frame frame_between(struct pose from, struct pose to, double part)
{
    double angle = cpflerp(from.angle, to.angle, part);
    return (struct frame){cpvlerp(from.centre, to.centre, part),
                          cpv(maths_cos(angle), maths_sin(angle))};
}

/* Negative outside. `point` is from the solid's centre, along its axes. */
static double depth_in(const struct solid *solid, cpVect point)
{
    if (solid->radius > 0)
        return solid->radius - cpvlength(point);
    return cpfmin(solid->width / 2 - cpfabs(point.x), solid->height / 2 - cpfabs(point.y));
}

static double deepest_in(const struct solid *solid, struct frame place, const struct stroke *shape,
                         struct frame drawing)
{
    cpVect origin = cpvunrotate(cpvsub(drawing.centre, place.centre), place.axis);
    cpVect axis = cpvunrotate(drawing.axis, place.axis);
    double deepest = -INFINITY;
    for (int i = 0; i + 1 < shape->count; i++) {
        cpVect from = cpvadd(origin, cpvrotate(shape->points[i], axis));
        cpVect to = cpvadd(origin, cpvrotate(shape->points[i + 1], axis));
        double length = cpvdist(from, to);
        int parts = depth_in(solid, from) + length > 0 ? 1 + (int)(length / 0.05) : -1;
        for (int part = 0; part <= parts; part++)
            deepest = cpfmax(deepest, depth_in(solid, cpvlerp(from, to, (double)part / parts)));
    }
    return deepest;
}

static void assert_near_the_board(struct pose pose, double reach)
{
    assert_true(isfinite(pose.angle));
    assert_true(pose.centre.x > -reach - 0.5 && pose.centre.x < 9 + reach + 0.5);
    assert_true(pose.centre.y > -reach - 0.5 && pose.centre.y < 32);
}

/* Looks between the steps as well, so that nothing can jump through unseen. */
static void check_step(struct attempt *attempt)
{
    static const struct solid egg = {.radius = EGG_RADIUS};
    const struct level *level = attempt->level;
    struct pose before[LEVEL_MAX_SOLIDS] = {0};
    struct pose drawing_before = attempt_drawing_pose(attempt);
    for (int i = 0; i < level->solid_count; i++)
        before[i] = attempt_solid_pose(attempt, i);
    attempt_step(attempt);

    assert_near_the_board(attempt_drawing_pose(attempt), attempt->reach);
    for (int look = 1; look <= LOOKS_A_STEP; look++) {
        double part = (double)look / LOOKS_A_STEP;
        struct frame drawing = frame_between(drawing_before, attempt_drawing_pose(attempt), part);
        for (int i = 0; i < level->solid_count; i++) {
            struct pose pose = attempt_solid_pose(attempt, i);
            assert_near_the_board(pose, 0.5);
            struct frame place = frame_between(before[i], pose, part);
            assert_true(deepest_in(&level->solids[i], place, &attempt->shape, drawing) < DEEPEST);
        }
        struct frame nest = {level->egg, {1, 0}};
        assert_true(deepest_in(&egg, nest, &attempt->shape, drawing) < DEEPEST);
    }
}

static void assert_allowed(const struct level *level, const struct stroke *drawn)
{
    assert_in_range(drawn->count, 2, 128);
    assert_true(stroke_length(drawn) < level->ink + 1e-9);
    for (int i = 0; i < drawn->count; i++) {
        cpVect point = drawn->points[i];
        assert_true(point.x >= 0 && point.x <= 9 && point.y >= 0 && point.y <= 16);
        assert_true(cpvdist(point, level->egg) >= level->keep_out);
        assert_true(i == 0 || cpvdist(point, drawn->points[i - 1]) > 0.0999);
    }
}

static void nothing_is_infinite_leaves_or_passes_through(void **state)
{
    struct stream dice = dice_from("wild strokes");
    int outcomes[RAN_OUT_OF_TIME + 1] = {0};
    for (int number = 1; number <= LEVELS; number++) {
        struct level level;
        struct stroke drawn;
        generator_make_level(stream_bits(&dice), 1 + number % 12, &level, &drawn);
        level.ink = 14;
        for (int i = 0; i < STROKES_A_LEVEL; i++) {
            struct stroke asked = wild_stroke(&dice);
            if (stroke_fit(&asked, &level, &drawn))
                continue;
            assert_allowed(&level, &drawn);
            struct attempt attempt;
            attempt_init(&attempt, &level, &drawn);
            while (attempt.report.outcome == STILL_FALLING)
                check_step(&attempt);
            assert_in_range(attempt.report.steps, 1, 600);
            assert_true(isfinite(attempt.report.nearest));
            outcomes[attempt.report.outcome]++;
            attempt_finish(&attempt);
        }
    }
    assert_true(outcomes[SMASHED] > 0 && outcomes[CAME_TO_REST] > 0 &&
                outcomes[LEFT_THE_BOARD] > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_is_infinite_leaves_or_passes_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

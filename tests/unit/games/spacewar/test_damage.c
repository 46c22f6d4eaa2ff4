/* Spacewar's hits, jumps, wrecks and rounds. Every figure is worked out from docs/spacewar.md. */
#include "engine/games/spacewar/collisions.h"
#include "tests/unit/games/spacewar/spacewar.h"

#include <stdio.h>

#define FULL SHAPE_FULL
#define LEFT SHAPE_LEFT_WING
#define RIGHT SHAPE_RIGHT_WING
#define NOSE SHAPE_NOSE
#define FATAL SHAPE_FATAL

/* Tests every missile as it is, with no gravity, and returns the set of those that are spent. */
static missile_set collide_all(struct scene *scene)
{
    missile_set all = ((missile_set)1 << scene->war.missiles.count) - 1;
    return collide_missiles(&scene->war.missiles, (missile_set[]){all, all, all}, scene->war.ships);
}

static enum shape fate_of(const struct ship *ship)
{
    return ship_is_alive(ship) ? ship->shape : FATAL;
}

/* Fires a slow missile across a point of the hull of a ship that is upright and at rest. */
static enum shape graze(enum shape shape, struct segment edge, double along)
{
    struct scene scene;
    scene_init(&scene, "7");
    place(scene.red, 100, 100, 0);
    scene.red->shape = shape;
    struct vector run = vector_subtract(edge.to, edge.from);
    struct vector point = vector_advance(edge.from, run, along);
    struct vector inwards = {-run.y / 64, run.x / 64};
    launch(&scene, 100 + point.x - inwards.x, 100 + point.y - inwards.y, 2 * inwards.x,
           2 * inwards.y);
    assert_int_equal(collide_all(&scene), 1);
    return fate_of(scene.red);
}

static void a_hit_on_each_edge_of_each_hull_has_its_outcome(void **state)
{
    static const struct {
        enum shape shape;
        struct segment edge;
        enum shape first_half, middle, second_half;
    } hits[] = {
        {FULL, {{-8, 16}, {0, -8}}, RIGHT, RIGHT, FATAL},
        {FULL, {{0, -8}, {8, 16}}, FATAL, LEFT, LEFT},
        {FULL, {{8, 16}, {-8, 16}}, LEFT, RIGHT, RIGHT},
        {LEFT, {{-8, 16}, {0, -8}}, NOSE, NOSE, FATAL},
        {LEFT, {{0, -8}, {4, 4}}, FATAL, FATAL, FATAL},
        {LEFT, {{4, 4}, {0, 8}}, FATAL, FATAL, FATAL},
        {LEFT, {{0, 8}, {0, 16}}, NOSE, NOSE, NOSE},
        {LEFT, {{0, 16}, {-8, 16}}, NOSE, NOSE, NOSE},
        {RIGHT, {{-4, 4}, {0, -8}}, FATAL, FATAL, FATAL},
        {RIGHT, {{0, -8}, {8, 16}}, FATAL, NOSE, NOSE},
        {RIGHT, {{8, 16}, {0, 16}}, NOSE, NOSE, NOSE},
        {RIGHT, {{0, 16}, {0, 8}}, NOSE, NOSE, NOSE},
        {RIGHT, {{0, 8}, {-4, 4}}, FATAL, FATAL, FATAL},
        {NOSE, {{-4, 4}, {0, -8}}, FATAL, FATAL, FATAL},
        {NOSE, {{0, -8}, {4, 4}}, FATAL, FATAL, FATAL},
        {NOSE, {{4, 4}, {0, 8}}, FATAL, FATAL, FATAL},
        {NOSE, {{0, 8}, {-4, 4}}, FATAL, FATAL, FATAL},
    };
    for (size_t i = 0; i < COUNT_OF(hits); i++) {
        assert_int_equal(graze(hits[i].shape, hits[i].edge, 0.4375), hits[i].first_half);
        assert_int_equal(graze(hits[i].shape, hits[i].edge, 0.5), hits[i].middle);
        assert_int_equal(graze(hits[i].shape, hits[i].edge, 0.5625), hits[i].second_half);
    }
}

static void a_missile_through_both_wings_takes_the_nearer(void **state)
{
    for (int side = -1; side <= 1; side += 2) {
        struct scene scene;
        scene_init(&scene, "7");
        place(scene.red, 100, 100, 0);
        launch(&scene, 100 + side * 20, 112, -side * 40, 0);
        collide_all(&scene);
        assert_int_equal(fate_of(scene.red), side > 0 ? LEFT : RIGHT);
    }
}

static void the_sun_stops_a_missile_that_would_pass_it_in_one_frame(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    launch(&scene, 380, 304.9, 40, 0);
    launch(&scene, 380, 305.1, 40, 0);
    assert_int_equal(collide_all(&scene), 1);
}

static void a_ship_dies_at_its_first_step_into_the_sun(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    place(scene.red, 400, 320.5, 0); /* the tip is 7.5 below the sun's lowest corner */
    scene.red->velocity.y = -20;
    collide_ship_with_sun(scene.red);
    assert_int_equal(fate_of(scene.red), FATAL);
    assert_vector(scene.red->velocity, 0, -8);
}

/* Red is upright and at rest at (100, 100). */
static void ram(struct scene *scene, double x, double y, double degrees, double xv, double yv)
{
    scene_init(scene, "7");
    place(scene->red, 100, 100, 0);
    place(scene->blue, x, y, degrees);
    scene->blue->velocity = (struct vector){xv, yv};
    collide_ships(scene->red, scene->blue);
    assert_vector(scene->blue->velocity, xv, yv);
}

static void ships_that_meet_nose_to_nose_both_die(void **state)
{
    struct scene scene;
    ram(&scene, 100, 80.5, 180, 0, 5);
    assert_int_equal(fate_of(scene.red), FATAL);
    assert_int_equal(fate_of(scene.blue), FATAL);
}

static void a_nose_that_strikes_a_wing_is_unharmed(void **state)
{
    struct scene scene;
    ram(&scene, 82, 112, 90, 5, 0);
    assert_int_equal(fate_of(scene.red), RIGHT);
    assert_int_equal(fate_of(scene.blue), FULL);
}

static void ships_that_touch_wings_each_lose_one(void **state)
{
    struct scene scene;
    ram(&scene, 118, 101, 0, -5, 0);
    assert_int_equal(fate_of(scene.red), LEFT);
    assert_int_equal(fate_of(scene.blue), RIGHT);
}

static void ships_at_rest_do_not_collide(void **state)
{
    struct scene scene;
    ram(&scene, 102, 102, 0, 0, 0);
    assert_int_equal(fate_of(scene.red), FULL);
    assert_int_equal(fate_of(scene.blue), FULL);
}

/* Plays up to and including `last`, with live ships held back from the sun. */
static void wait_through(struct scene *scene, int last)
{
    while (scene->war.frame <= last) {
        scene->red->velocity = scene->blue->velocity = (struct vector){0, 0};
        fly(scene, NOTHING);
    }
}

/* Puts a missile in front of the nose of a ship that is upright. */
static void aim_at(struct scene *scene, const struct ship *ship)
{
    launch(scene, ship->position.x + 1, ship->position.y - 12, 0, 10);
}

static void destroy(struct scene *scene, struct ship *ship, double x)
{
    place(ship, x, 100, 0);
    aim_at(scene, ship);
    fly(scene, NOTHING);
    assert_int_equal(ship->status, SHIP_WRECKED);
}

static void a_wreck_scores_once_and_is_frozen_and_solid_for_34_frames(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    destroy(&scene, scene.red, 100);
    assert_int_equal(scene.war.scores[BLUE], 1);
    struct vector resting = scene.red->position;

    aim_at(&scene, scene.red);
    fly(&scene, DO(FIRE_ENGINE, FIRE_MISSILE));
    assert_int_equal(scene.war.missiles.count, 0);
    assert_int_equal(scene.red->missile_stock, 20);
    wait_through(&scene, 33);
    assert_vector(scene.red->position, resting.x, resting.y);

    wait_through(&scene, 34);
    assert_int_equal(scene.red->status, SHIP_EXPLODED);
    assert_vector(scene.red->position, -200, -200);
    assert_int_equal(scene.war.scores[BLUE], 1);
    assert_int_equal(scene.war.scores[RED], 0);
}

static void a_new_round_starts_100_frames_after_the_latest_death(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    fly(&scene, DO(FIRE_MISSILE));
    scene.red->shape = NOSE;
    destroy(&scene, scene.red, 100);
    wait_through(&scene, 9);
    destroy(&scene, scene.blue, 700);
    wait_through(&scene, 109);
    assert_false(ship_is_alive(scene.red));

    struct stream future = scene.stream;
    launch(&scene, 400, 20, 0, 0);
    wait_through(&scene, 110);
    for (int side = RED; side <= BLUE; side++) {
        const struct ship *ship = &scene.war.ships[side];
        double y = 50 + floor(500 * stream_draw(&future));
        assert_vector(ship->position, side == RED ? 50 : 750, y);
        assert_int_equal(fate_of(ship), FULL);
        assert_int_equal(ship->missile_stock, 20);
        assert_int_equal(scene.war.scores[side], 1);
    }
    assert_int_equal(scene.war.missiles.count, 0);
}

static void a_ship_hit_as_it_jumps_stays_as_a_wreck(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    place(scene.red, 100, 100, 0);
    aim_at(&scene, scene.red);
    fly(&scene, DO(HYPERSPACE));
    assert_int_equal(scene.red->status, SHIP_WRECKED);
    wait_through(&scene, 40);
    assert_int_equal(scene.red->status, SHIP_EXPLODED);
    assert_int_equal(scene.war.scores[BLUE], 1);
}

/* Checks a jump in frame 0 against the draws that it must take. Returns whether it was fatal. */
static bool check_jump(const char *seed, enum shape shape, double damaged_risk, double risk)
{
    struct scene scene;
    scene_init(&scene, seed);
    scene.war.damaged_jump_risk = damaged_risk;
    scene.red->shape = shape;
    struct stream future = scene.stream;
    double x = 50 + 700 * stream_draw(&future);
    double y = 50 + 500 * stream_draw(&future);
    bool fatal = stream_draw(&future) < risk;

    fly(&scene, DO(HYPERSPACE));
    wait_through(&scene, 34);
    assert_int_equal(scene.red->status, SHIP_AWAY);
    assert_vector(scene.red->position, -200, -200);
    wait_through(&scene, 35);
    assert_int_equal(scene.red->status, fatal ? SHIP_EXPLODED : SHIP_FLYING);
    assert_int_equal(scene.war.scores[BLUE], fatal);
    assert_vector(scene.red->position, fatal ? -200 : x, fatal ? -200 : y);
    assert_vector(scene.red->velocity, 0, 0);
    return fatal;
}

static void a_jump_ends_after_35_frames_at_the_risk_for_its_shape(void **state)
{
    int whole = 0;
    int damaged = 0;
    for (int i = 0; i < 100; i++) {
        char seed[16];
        snprintf(seed, sizeof seed, "%d", i);
        whole += check_jump(seed, FULL, 0.5, 0.25);
        damaged += check_jump(seed, i % 2 ? LEFT : RIGHT, 0.5, 0.5);
    }
    assert_true(0 < whole && whole < damaged && damaged < 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_on_each_edge_of_each_hull_has_its_outcome),
        cmocka_unit_test(a_missile_through_both_wings_takes_the_nearer),
        cmocka_unit_test(the_sun_stops_a_missile_that_would_pass_it_in_one_frame),
        cmocka_unit_test(a_ship_dies_at_its_first_step_into_the_sun),
        cmocka_unit_test(ships_that_meet_nose_to_nose_both_die),
        cmocka_unit_test(a_nose_that_strikes_a_wing_is_unharmed),
        cmocka_unit_test(ships_that_touch_wings_each_lose_one),
        cmocka_unit_test(ships_at_rest_do_not_collide),
        cmocka_unit_test(a_wreck_scores_once_and_is_frozen_and_solid_for_34_frames),
        cmocka_unit_test(a_new_round_starts_100_frames_after_the_latest_death),
        cmocka_unit_test(a_ship_hit_as_it_jumps_stays_as_a_wreck),
        cmocka_unit_test(a_jump_ends_after_35_frames_at_the_risk_for_its_shape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

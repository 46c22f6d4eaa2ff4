/* How Spacewar's ships and missiles move. Every figure is worked out from docs/spacewar.md. */
#include "engine/game/json_view.h"
#include "engine/game/rules.h"
#include "engine/games/registry.h"
#include "engine/match/play.h"
#include "tests/unit/games/spacewar/spacewar.h"

/* Red starts 100 to the left of the sun, where gravity is 5000 / 100^2 to the right. */
static const double PULL = 0.5;

static void begin(struct scene *scene, double degrees, double xv, double yv)
{
    scene_init(scene, "7");
    place(scene->red, 300, 300, degrees);
    scene->red->velocity = (struct vector){xv, yv};
}

static double degrees_of(const struct ship *ship)
{
    return ship->rotation * NOTCH_DEGREES;
}

static void ships_start_facing_each_other_at_drawn_heights(void **state)
{
    struct scene scene;
    scene_init(&scene, "7"); /* draws 0.2252... and 0.4721... */
    assert_vector(scene.red->position, 50, 50 + 112);
    assert_vector(scene.blue->position, 750, 50 + 236);
    assert_close(degrees_of(scene.red), 90);
    assert_close(degrees_of(scene.blue), -90);
}

static void each_shape_turns_and_thrusts_at_its_own_rate(void **state)
{
    static const struct {
        double turn, thrust;
    } rates[] = {[SHAPE_FULL] = {5, 0.3},
                 [SHAPE_LEFT_WING] = {2.5, 0.15},
                 [SHAPE_RIGHT_WING] = {2.5, 0.15},
                 [SHAPE_NOSE] = {0, 0}};
    for (enum shape shape = 0; shape < COUNT_OF(rates); shape++) {
        struct scene scene;
        begin(&scene, 0, 0, 0);
        scene.red->shape = shape;
        fly(&scene, DO(FIRE_ENGINE, TURN_RIGHT));
        assert_vector(scene.red->velocity, PULL, -rates[shape].thrust);
        assert_close(degrees_of(scene.red), rates[shape].turn);
        fly(&scene, DO(TURN_LEFT));
        fly(&scene, DO(TURN_LEFT));
        assert_close(degrees_of(scene.red), -rates[shape].turn);
    }
}

static void actions_are_done_in_the_order_listed(void **state)
{
    struct scene scene;
    begin(&scene, 25, 0, 0);
    fly(&scene, DO(TURN_RIGHT, FIRE_ENGINE));
    assert_vector(scene.red->velocity, 0.3 / 2 + PULL, -0.3 * sqrt(3) / 2);
}

static void rotation_wraps_only_beyond_180(void **state)
{
    for (int sign = -1; sign <= 1; sign += 2) {
        struct scene scene;
        begin(&scene, sign * 175, 0, 0);
        fly(&scene, DO(sign > 0 ? TURN_RIGHT : TURN_LEFT));
        assert_close(degrees_of(scene.red), sign * 180);
        fly(&scene, DO(sign > 0 ? TURN_RIGHT : TURN_LEFT));
        assert_close(degrees_of(scene.red), -sign * 175);
    }
}

static void the_engine_stops_at_15_or_the_speed_before(void **state)
{
    static const double before_and_after[][2] = {{14, 14.3}, {14.9, 15}, {20, 20}, {-20, -19.7}};
    for (size_t i = 0; i < COUNT_OF(before_and_after); i++) {
        struct scene scene;
        begin(&scene, 180, 0, before_and_after[i][0]);
        fly(&scene, DO(FIRE_ENGINE));
        assert_vector(scene.red->velocity, PULL, before_and_after[i][1]);
    }
}

static void ships_are_limited_to_40_and_missiles_to_56_56(void **state)
{
    struct scene scene;
    begin(&scene, 0, 30 - PULL, 40);
    launch(&scene, 500, 300, 60 + PULL, 80);
    fly(&scene, NOTHING);
    assert_vector(scene.red->velocity, 24, 32);
    assert_vector(first_missile(&scene).velocity, 0.6 * 56.56, 0.8 * 56.56);
}

static void gravity_falls_with_the_square_of_distance(void **state)
{
    struct scene scene;
    begin(&scene, 0, 0, 0);
    place(scene.blue, 400 + 30, 300 - 40, 0);
    fly(&scene, NOTHING);
    assert_vector(scene.red->position, 300 + PULL, 300);
    assert_vector(scene.blue->velocity, -0.6 * 2, 0.8 * 2);
}

static void there_is_no_gravity_at_the_centre_of_the_sun(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    launch(&scene, 400, 300, 1, 0);
    fly(&scene, NOTHING);
    assert_vector(first_missile(&scene).position, 401, 300);
}

static void positions_wrap_at_the_edges(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    place(scene.red, 0, 300, 0);
    scene.red->velocity.x = -10;
    launch(&scene, 400, 550, 0, 55);
    fly(&scene, NOTHING);
    assert_vector(scene.red->position, 790 + 5000.0 / (400 * 400), 300);
    assert_vector(first_missile(&scene).position, 400, 5 - 5000.0 / (250 * 250));
}

static void a_missile_leaves_10_ahead_and_10_faster(void **state)
{
    struct scene scene;
    begin(&scene, 90, 2, 1);
    fly(&scene, DO(FIRE_MISSILE));
    double xv = 2 + 10 + 5000.0 / (90 * 90);
    assert_int_equal(scene.war.missiles.count, 1);
    assert_vector(first_missile(&scene).velocity, xv, 1);
    assert_vector(first_missile(&scene).position, 310 + xv, 301);
}

static void a_missile_is_gone_after_75_moves(void **state)
{
    struct scene scene;
    scene_init(&scene, "7");
    launch(&scene, 400, 20, 0, 0);
    for (int moves = 0; moves < 75; moves++) {
        assert_int_equal(scene.war.missiles.count, 1);
        scene.war.missiles.y[0] = 20;
        fly(&scene, NOTHING);
    }
    assert_int_equal(scene.war.missiles.count, 0);
}

static void a_nose_can_only_fire_missiles(void **state)
{
    struct scene scene;
    begin(&scene, 0, 0, 0);
    scene.red->shape = SHAPE_NOSE;
    fly(&scene, DO(HYPERSPACE));
    fly(&scene, DO(FIRE_MISSILE));
    assert_int_equal(scene.red->status, SHIP_FLYING);
    assert_int_equal(scene.red->missile_stock, 19);
}

static const struct game *spacewar(void)
{
    struct error error;
    return registry_find("spacewar", &error);
}

static struct action action_of(const enum command *words, size_t count)
{
    struct orders orders = {0};
    struct action action = {0};
    for (size_t i = 0; i < count; i++)
        orders_add_word(&orders, (int)words[i]);
    spacewar()->encode(&orders, &action);
    return action;
}

#define ACTION(...) action_of((enum command[]){__VA_ARGS__}, COUNT_OF(((int[]){__VA_ARGS__})))

static void hyperspace_drops_the_rest_and_two_turns_drop_each_other(void **state)
{
    assert_int_equal(ACTION(FIRE_MISSILE, HYPERSPACE, TURN_LEFT).bytes[0],
                     ACTION(HYPERSPACE).bytes[0]);
    assert_int_equal(ACTION(TURN_LEFT, FIRE_MISSILE, TURN_RIGHT, FIRE_ENGINE).bytes[0],
                     ACTION(FIRE_MISSILE, FIRE_ENGINE).bytes[0]);
    assert_int_not_equal(ACTION(FIRE_ENGINE, FIRE_MISSILE).bytes[0],
                         ACTION(FIRE_MISSILE, FIRE_ENGINE).bytes[0]);
}

static void a_forged_action_that_breaks_the_rules_does_nothing(void **state)
{
    /* Digits in base 6: the engine thrice, both turns, and a missile before a jump. */
    static const uint8_t forged[] = {3 + 3 * 6 + 3 * 36, 1 + 2 * 6, 4 + 5 * 6};
    for (size_t i = 0; i < COUNT_OF(forged); i++) {
        struct orders orders;
        game_decode(spacewar(), &(struct action){{forged[i]}}, &orders);
        assert_int_equal(orders.count, 0);
    }
}

/* Red's stock after it has held the trigger down for so many frames. */
static int stock_after(const char *reload_frames, int frames)
{
    struct rules rules;
    struct play play;
    struct error error;
    rules_init(&rules, spacewar());
    assert_true(!reload_frames || rules_set(&rules, "reload_frames", reload_frames, &error));
    play_init(&play, &rules, "7");
    for (int frame = 0; frame < frames; frame++)
        play_step(&play, (struct action[]){ACTION(FIRE_MISSILE), {{0}}});
    int stock = ((struct spacewar *)play.state)->ships[RED].missile_stock;
    play_finish(&play);
    rules_finish(&rules);
    return stock;
}

static void shots_are_reload_frames_apart_until_the_20_are_gone(void **state)
{
    assert_int_equal(stock_after(NULL, 1), 19);
    assert_int_equal(stock_after(NULL, 4), 19);
    assert_int_equal(stock_after(NULL, 5), 18);
    assert_int_equal(stock_after("6", 6), 19);
    assert_int_equal(stock_after("6", 7), 18);
    assert_int_equal(stock_after("1", 19), 1);
    assert_int_equal(stock_after("1", 25), 0);
}

static void the_jump_risk_option_takes_a_chance_and_nothing_else(void **state)
{
    static const char *const bad[] = {"1.01", "-0.1", "nan", "half", ""};
    struct rules rules;
    struct play play;
    struct error error;
    rules_init(&rules, spacewar());
    assert_true(rules_set(&rules, "damaged_jump_risk", "0.5", &error));
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(rules_set(&rules, "damaged_jump_risk", bad[i], &error));
    assert_false(rules_set(&rules, "risk", "0.5", &error));
    assert_contains(error.message, "reload_frames, damaged_jump_risk");
    play_init(&play, &rules, "7");
    assert_close(((struct spacewar *)play.state)->damaged_jump_risk, 0.5);
    play_finish(&play);
    rules_finish(&rules);
}

static void assert_shows(const struct play *play, const char *part)
{
    struct buffer text = {0};
    struct json_view json;
    play_observe(play, json_view_init(&json, &text, JSON_EXACT));
    assert_contains(text.data, part);
    buffer_finish(&text);
}

static void a_match_is_3000_frames_or_90_seconds(void **state)
{
    struct rules rules;
    struct play play;
    rules_init(&rules, spacewar());
    play_init(&play, &rules, "7");
    assert_shows(&play, "\"frame\":0,\"timeLeft\":90,");
    play_step(&play, (struct action[2]){0});
    assert_shows(&play, "\"frame\":1,\"timeLeft\":89,");
    while (!play_is_over(&play))
        play_step(&play, (struct action[2]){0});
    assert_shows(&play, "\"frame\":3000,\"timeLeft\":0,");
    play_finish(&play);
    rules_finish(&rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_start_facing_each_other_at_drawn_heights),
        cmocka_unit_test(each_shape_turns_and_thrusts_at_its_own_rate),
        cmocka_unit_test(actions_are_done_in_the_order_listed),
        cmocka_unit_test(rotation_wraps_only_beyond_180),
        cmocka_unit_test(the_engine_stops_at_15_or_the_speed_before),
        cmocka_unit_test(ships_are_limited_to_40_and_missiles_to_56_56),
        cmocka_unit_test(gravity_falls_with_the_square_of_distance),
        cmocka_unit_test(there_is_no_gravity_at_the_centre_of_the_sun),
        cmocka_unit_test(positions_wrap_at_the_edges),
        cmocka_unit_test(a_missile_leaves_10_ahead_and_10_faster),
        cmocka_unit_test(a_missile_is_gone_after_75_moves),
        cmocka_unit_test(a_nose_can_only_fire_missiles),
        cmocka_unit_test(hyperspace_drops_the_rest_and_two_turns_drop_each_other),
        cmocka_unit_test(a_forged_action_that_breaks_the_rules_does_nothing),
        cmocka_unit_test(shots_are_reload_frames_apart_until_the_20_are_gone),
        cmocka_unit_test(the_jump_risk_option_takes_a_chance_and_nothing_else),
        cmocka_unit_test(a_match_is_3000_frames_or_90_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

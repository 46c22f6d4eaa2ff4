/* Stickman Fight's rules, with each expected value from docs/stickman.md. */
#include "engine/games/stickman/rules.h"
#include "tests/unit/unit.h"

/* Heights above the torso of a fighter that hangs straight. */
#define AT_HEAD 0.5
#define AT_TRUNK (-0.5)
#define AT_SHINS (-1.75)

static const struct vector *const no_targets[FIGHTER_COUNT] = {NULL, NULL};

static struct stickman start(enum weapon weapon)
{
    struct stream dice = dice_from("rules");
    struct stickman game;
    stickman_init(&game, weapon, &dice);
    return game;
}

static void play(struct stickman *game, const struct vector *const targets[], int steps)
{
    for (int step = 0; step < steps; step++)
        stickman_step(game, targets);
}

/* Upright, with both arms and the weapon straight out to the right, and moving right. */
static void pose(struct ragdoll *doll, struct vector torso, double speed)
{
    const struct vector offsets[JOINT_COUNT] = {
        [HEAD] = {0, 0.5},
        [HIP] = {0, -0.85},
        [ELBOW] = {0.5, 0},
        [HAND] = {1, 0},
        [TIP] = {doll->weapon == SWORD ? 2.9 : 2.1, 0},
        [FREE_ELBOW] = {0.5, 0},
        [FREE_HAND] = {1, 0},
        [FRONT_KNEE] = {0.26, -1.368},
        [FRONT_FOOT] = {0.26, -1.948},
        [BACK_KNEE] = {-0.26, -1.368},
        [BACK_FOOT] = {-0.26, -1.948},
    };
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
        doll->at[joint] = doll->was[joint] = vector_add(torso, offsets[joint]);
        ragdoll_add_velocity(doll, joint, (struct vector){speed, 0});
    }
}

/* Orange's weapon is about to meet blue's back at that height. Both fall alike. */
static struct stickman thrust(enum weapon weapon, double height, double speed)
{
    struct stickman game = start(weapon);
    double reach = weapon == SWORD ? 2.9 + 0.11 : 2.1 + 0.19;
    double back = height == AT_TRUNK ? 0.19 : 0.37;
    pose(&game.dolls[BLUE], (struct vector){0, 6}, 0);
    pose(&game.dolls[ORANGE], (struct vector){-reach - back - 0.02, 6 + height}, speed);
    return game;
}

static int damage_of_thrust(enum weapon weapon, double height, double speed)
{
    struct stickman game = thrust(weapon, height, speed);
    play(&game, no_targets, 6);
    assert_true(ragdoll_velocity(&game.dolls[ORANGE], TIP).x < 0.98 * speed);
    assert_int_equal(game.fighters[ORANGE].health, 100);
    return 100 - game.fighters[BLUE].health;
}

static void a_slow_touch_does_no_damage_and_earns_nothing(void **state)
{
    for (enum weapon weapon = 0; weapon < WEAPON_COUNT; weapon++) {
        struct stickman game = thrust(weapon, AT_HEAD, 4);
        play(&game, no_targets, 6);
        assert_true(game.dolls[BLUE].at[HEAD].x > 0.05);
        assert_int_equal(game.fighters[BLUE].health, 100);
        assert_int_equal(game.fighters[ORANGE].coins, 0);
    }
}

static void damage_grows_with_speed_and_is_doubled_on_the_head_and_halved_on_a_limb(void **state)
{
    assert_int_equal(damage_of_thrust(SWORD, AT_TRUNK, 14.5), 6);
    assert_int_equal(damage_of_thrust(SWORD, AT_TRUNK, 24.5), 12);
    assert_int_equal(damage_of_thrust(SWORD, AT_HEAD, 24.5), 24);
    assert_int_equal(damage_of_thrust(SWORD, AT_SHINS, 24.5), 6);
    assert_int_equal(damage_of_thrust(PISTOL, AT_TRUNK, 24.5), 14);
    assert_int_equal(damage_of_thrust(PISTOL, AT_HEAD, 24.5), 28);
}

static void a_weapon_at_rest_harms_nobody_who_runs_into_it(void **state)
{
    struct stickman game = thrust(SWORD, AT_HEAD, 0);
    pose(&game.dolls[BLUE], (struct vector){0, 6}, -20);
    play(&game, no_targets, 1);
    assert_true(ragdoll_velocity(&game.dolls[BLUE], HEAD).x > -15);
    assert_int_equal(game.fighters[BLUE].health, 100);
}

static void a_hit_earns_coins_and_throws_the_whole_body_back(void **state)
{
    struct stickman game = thrust(SWORD, AT_HEAD, 24.5);
    play(&game, no_targets, 1);
    assert_int_equal(game.fighters[ORANGE].impact.kind, HEAD_HIT);
    assert_int_equal(game.fighters[ORANGE].coins, 24 / 3);
    assert_int_equal(game.fighters[BLUE].coins, 0);
    assert_true(ragdoll_velocity(&game.dolls[BLUE], BACK_FOOT).x > 5);
}

/* Puts both back as they were, so that the same thrust comes again. */
static void thrust_again(struct stickman *game)
{
    struct stickman fresh = thrust(SWORD, AT_TRUNK, 24.5);
    memcpy(game->dolls, fresh.dolls, sizeof fresh.dolls);
    play(game, no_targets, 1);
}

static void one_contact_counts_once_until_the_weapon_has_been_clear_for_8_steps(void **state)
{
    struct stickman game = start(SWORD);
    struct stickman apart = game;
    for (int step = 0; step < 30; step++)
        thrust_again(&game);
    assert_int_equal(game.fighters[BLUE].health, 100 - 12);
    for (int clear = 6; clear <= 8; clear += 2) {
        memcpy(game.dolls, apart.dolls, sizeof apart.dolls);
        play(&game, no_targets, clear);
        thrust_again(&game);
        assert_int_equal(game.fighters[BLUE].health, clear < 8 ? 100 - 12 : 100 - 24);
    }
}

static void at_no_health_the_joints_let_go_and_the_fight_ends_90_steps_later(void **state)
{
    struct stickman game = thrust(SWORD, AT_HEAD, 24.5);
    const struct vector high = {0, 7};
    const struct ragdoll *loser = &game.dolls[BLUE];
    game.fighters[BLUE].health = 5;
    play(&game, (const struct vector *[]){NULL, &high}, 90);
    assert_false(stickman_is_over(&game));
    play(&game, no_targets, 1);
    assert_true(stickman_is_over(&game));
    assert_int_equal(game.fighters[BLUE].health, 0);
    assert_true(loser->at[TORSO].y < 2);
    assert_true(vector_length(vector_subtract(loser->at[HEAD], loser->at[TORSO])) > 1);
}

static void nothing_does_damage_after_a_knockout(void **state)
{
    struct stickman game = thrust(SWORD, AT_HEAD, 24.5);
    game.fighters[ORANGE].health = 0;
    play(&game, no_targets, 6);
    assert_int_equal(game.fighters[BLUE].health, 100);
}

static void a_target_holds_the_torso_and_without_one_a_fighter_falls(void **state)
{
    struct stickman game = start(SWORD);
    const struct vector target = {-2, 7};
    play(&game, (const struct vector *[]){&target, NULL}, 3599);
    assert_within(game.dolls[ORANGE].at[TORSO].x, -2, 0.01);
    assert_within(game.dolls[ORANGE].at[TORSO].y, 7 - 0.15, 0.05);
    assert_true(game.dolls[BLUE].at[TORSO].y < 1);
    assert_false(stickman_is_over(&game));
    play(&game, no_targets, 1);
    assert_true(stickman_is_over(&game));
}

static void the_spring_s_force_is_bounded(void **state)
{
    struct stickman game = start(SWORD);
    const struct ragdoll *doll = &game.dolls[ORANGE];
    const struct vector far = {8, 5};
    pose(&game.dolls[ORANGE], (struct vector){-6, 5}, 0);
    play(&game, (const struct vector *[]){&far, NULL}, 1);
    double momentum = 0;
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++)
        momentum += ragdoll_velocity(doll, joint).x / doll->inverse_mass[joint];
    assert_within(momentum, 900.0 / 60, 0.2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_slow_touch_does_no_damage_and_earns_nothing),
        cmocka_unit_test(damage_grows_with_speed_and_is_doubled_on_the_head_and_halved_on_a_limb),
        cmocka_unit_test(a_weapon_at_rest_harms_nobody_who_runs_into_it),
        cmocka_unit_test(a_hit_earns_coins_and_throws_the_whole_body_back),
        cmocka_unit_test(one_contact_counts_once_until_the_weapon_has_been_clear_for_8_steps),
        cmocka_unit_test(at_no_health_the_joints_let_go_and_the_fight_ends_90_steps_later),
        cmocka_unit_test(nothing_does_damage_after_a_knockout),
        cmocka_unit_test(a_target_holds_the_torso_and_without_one_a_fighter_falls),
        cmocka_unit_test(the_spring_s_force_is_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Stickman Fight's ragdolls under wild input, checked with geometry that is not the game's. */
#include "engine/game/game.h"
#include "engine/games/stickman/rules.h"
#include "tests/unit/unit.h"

extern const struct game stickman_game;

enum { FIGHTS = 24, TICKS = 15 * TICKS_A_SECOND, STEPS = 900 };
enum style { WHIRL, CRUSH, FLIP, LET_GO, STYLE_COUNT };

struct line {
    struct vector from, to;
};

/* Positive if `point` is to the left of the line. */
static double side_of(struct line line, struct vector point)
{
    return (line.to.x - line.from.x) * (point.y - line.from.y) -
           (line.to.y - line.from.y) * (point.x - line.from.x);
}

static double distance(struct vector a, struct vector b)
{
    return sqrt((a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y));
}

static double distance_to_line(struct line line, struct vector point)
{
    double length = distance(line.from, line.to);
    double a = distance(line.from, point);
    double b = distance(line.to, point);
    bool is_beyond_an_end = fabs(a * a - b * b) >= length * length;
    return is_beyond_an_end ? fmin(a, b) : fabs(side_of(line, point)) / length;
}

static double gap_between(struct line a, struct line b)
{
    if (side_of(a, b.from) * side_of(a, b.to) < 0 && side_of(b, a.from) * side_of(b, a.to) < 0)
        return 0;
    return fmin(fmin(distance_to_line(a, b.from), distance_to_line(a, b.to)),
                fmin(distance_to_line(b, a.from), distance_to_line(b, a.to)));
}

static struct line line_of(const struct ragdoll *doll, enum part part)
{
    return (struct line){doll->at[part_ends[part].from], doll->at[part_ends[part].to]};
}

static double furthest_move(struct line before, struct line after)
{
    return fmax(distance(before.from, after.from), distance(before.to, after.to));
}

static void check_in_arena(const struct ragdoll *doll)
{
    for (enum part part = 0; part < PART_COUNT; part++) {
        struct line line = line_of(doll, part);
        double radius = doll->radius[part] - 1e-9;
        assert_true(fabs(line.from.x) <= 8 - radius && fabs(line.to.x) <= 8 - radius);
        assert_true(fabs(line.from.y - 4.5) <= 4.5 - radius);
        assert_true(fabs(line.to.y - 4.5) <= 4.5 - radius);
    }
}

/*
 * To meet during a tick, two lines would have to close the gap that they start with and open the
 * one that they end with. Their ends did not move that far.
 */
static void check_weapon_met_nothing(const struct ragdoll before[], const struct ragdoll after[],
                                     int seat)
{
    struct line weapon[] = {line_of(&before[seat], WEAPON), line_of(&after[seat], WEAPON)};
    for (enum part part = 0; part < PART_COUNT; part++) {
        struct line other[] = {line_of(&before[!seat], part), line_of(&after[!seat], part)};
        double gap = gap_between(weapon[1], other[1]);
        double moved = furthest_move(weapon[0], weapon[1]) + furthest_move(other[0], other[1]);
        assert_true(gap > moved || gap_between(weapon[0], other[0]) + gap > moved);
        assert_true(gap > after[seat].radius[WEAPON] + after[!seat].radius[part] - 0.11 - 1e-9);
    }
}

/* Null to let go. */
static const struct vector *choose_target(const struct ragdoll dolls[], int seat, enum style style,
                                          int step, struct vector *target)
{
    const struct vector *mine = dolls[seat].at;
    struct vector foe = dolls[!seat].at[TORSO];
    struct vector arm = vector_subtract(mine[TIP], mine[TORSO]);
    if (style == WHIRL)
        *target = (struct vector){foe.x / 2 - arm.x - 0.5 * arm.y, 4.5 - arm.y + 0.5 * arm.x};
    else if (style == CRUSH)
        *target = (struct vector){foe.x < 0 ? -8 : 8, 0};
    else
        *target = step % 2 ? (struct vector){-8, 0} : (struct vector){8, 9};
    return style == LET_GO ? NULL : target;
}

static void restyle(enum style styles[], struct stream *dice)
{
    for (int seat = 0; seat < FIGHTER_COUNT; seat++)
        styles[seat] = roll(dice, 2) ? WHIRL : (enum style)roll(dice, STYLE_COUNT);
}

/* Far harder than any hit, and at the opponent. */
static void hurl(struct ragdoll dolls[], int seat)
{
    struct vector way = vector_subtract(dolls[!seat].at[TORSO], dolls[seat].at[TIP]);
    for (enum joint joint = 0; joint < JOINT_COUNT; joint++)
        ragdoll_add_velocity(&dolls[seat], joint, vector_scale(way, 100));
}

static void a_weapon_never_passes_through_anything(void **state)
{
    struct stream dice = dice_from("tunnels");
    int fastest_contacts = 0;
    for (int fight = 0; fight < FIGHTS; fight++) {
        struct stickman game;
        enum style styles[FIGHTER_COUNT] = {0};
        stickman_init(&game, fight % WEAPON_COUNT, &dice);
        for (int tick = 0; tick < TICKS; tick++) {
            if (tick % (2 * TICKS_A_SECOND) == 0)
                restyle(styles, &dice);
            if (tick % TICKS_A_SECOND == 0 && fight % 3 == 0)
                hurl(game.dolls, (int)roll(&dice, FIGHTER_COUNT));
            struct vector points[FIGHTER_COUNT];
            const struct vector *targets[FIGHTER_COUNT];
            for (int seat = 0; seat < FIGHTER_COUNT; seat++)
                targets[seat] = choose_target(game.dolls, seat, styles[seat], tick / TICKS_A_STEP,
                                              &points[seat]);
            const struct stickman before = game;
            struct contacts contacts[FIGHTER_COUNT];
            collisions_tick(game.dolls, targets, contacts);
            for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
                check_in_arena(&game.dolls[seat]);
                check_weapon_met_nothing(before.dolls, game.dolls, seat);
                fastest_contacts += contacts[seat].count && contacts[seat].items[0].speed > 30;
            }
        }
    }
    assert_true(fastest_contacts >= FIGHTS);
}

/* Any bytes, or any count of numbers of any size. */
static void choose_wild_action(struct action *action, struct stream *dice)
{
    const double numbers[] = {1e308, -1e308, 5e-324, 0, 8, 16.004, -0.004, 4.5, NAN, INFINITY};
    struct orders orders;
    orders_clear(&orders);
    for (size_t count = roll(dice, 4); count > 0; count--)
        orders_add_number(&orders, numbers[roll(dice, COUNT_OF(numbers))], 2);
    game_encode(&stickman_game, &orders, action);
    uint64_t bits = stream_bits(dice);
    if (roll(dice, 3) == 0)
        memcpy(action->bytes, &bits, stickman_game.action_size);
}

static void no_actions_take_a_fighter_out_of_the_arena_or_tear_it(void **state)
{
    struct stream dice = dice_from("wild");
    for (int fight = 0; fight < FIGHTS; fight++) {
        struct stickman game;
        struct action actions[FIGHTER_COUNT];
        stickman_init(&game, fight % WEAPON_COUNT, &dice);
        for (int step = 0; step < STEPS && !stickman_is_over(&game); step++) {
            for (int seat = 0; seat < FIGHTER_COUNT && step % (1 + fight) == 0; seat++)
                choose_wild_action(&actions[seat], &dice);
            stickman_game.step(&game, actions, &dice);
            for (const struct ragdoll *doll = game.dolls; doll < game.dolls + 2; doll++) {
                check_in_arena(doll);
                assert_within(distance(doll->at[TORSO], doll->at[HIP]), 0.85, 0.2);
                assert_within(distance(doll->at[HAND], doll->at[TIP]),
                              doll->weapon == SWORD ? 1.9 : 1.1, 0.2);
            }
        }
    }
}

static struct stickman mirror(const struct stickman *game)
{
    struct stickman image = *game;
    for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
        image.dolls[seat] = game->dolls[!seat];
        image.fighters[seat] = game->fighters[!seat];
        for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
            image.dolls[seat].at[joint].x *= -1;
            image.dolls[seat].was[joint].x *= -1;
        }
    }
    return image;
}

/* As a bot would send it. `side` is -1 for its mirror image. */
static void encode_target(const struct vector *target, int side, struct action *action)
{
    struct orders orders;
    orders_clear(&orders);
    if (target) {
        orders_add_number(&orders, 8 + side * target->x, 2);
        orders_add_number(&orders, target->y, 2);
    }
    game_encode(&stickman_game, &orders, action);
}

static void a_fight_in_a_mirror_with_the_seats_changed_is_the_same_to_the_last_bit(void **state)
{
    struct stream dice = dice_from("mirror");
    int knockouts = 0;
    for (int fight = 0; fight < FIGHTS; fight++) {
        struct stickman game;
        enum style styles[FIGHTER_COUNT] = {0};
        stickman_init(&game, fight % WEAPON_COUNT, &dice);
        struct stickman image = mirror(&game);
        for (int step = 0; step < STEPS && !stickman_is_over(&game); step++) {
            struct action actions[FIGHTER_COUNT], mirrored[FIGHTER_COUNT];
            if (step % 120 == 0)
                restyle(styles, &dice);
            for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
                struct vector point;
                const struct vector *target =
                    choose_target(game.dolls, seat, styles[seat], step, &point);
                encode_target(target, 1, &actions[seat]);
                encode_target(target, -1, &mirrored[!seat]);
            }
            stickman_game.step(&game, actions, &dice);
            stickman_game.step(&image, mirrored, &dice);
        }
        image = mirror(&image);
        for (int seat = 0; seat < FIGHTER_COUNT; seat++) {
            assert_int_equal(game.fighters[seat].health, image.fighters[seat].health);
            for (enum joint joint = 0; joint < JOINT_COUNT; joint++)
                assert_true(distance(game.dolls[seat].at[joint], image.dolls[seat].at[joint]) == 0);
            knockouts += game.dolls[seat].is_broken;
        }
    }
    assert_true(knockouts > 0);
}

static void poses_vary_and_either_side_gets_the_same_from_the_same_draws(void **state)
{
    struct stream dice[] = {dice_from("poses"), dice_from("poses")};
    struct vector last_tip = {0};
    for (int i = 0; i < 1000; i++) {
        struct ragdoll left, right;
        ragdoll_init(&left, i % WEAPON_COUNT, -1, &dice[0]);
        ragdoll_init(&right, i % WEAPON_COUNT, 1, &dice[1]);
        check_in_arena(&left);
        for (enum joint joint = 0; joint < JOINT_COUNT; joint++) {
            assert_true(left.at[joint].x == -right.at[joint].x && left.at[joint].x < -0.5);
            assert_true(left.at[joint].y == right.at[joint].y);
        }
        assert_true(distance(left.at[TIP], last_tip) > 0);
        last_tip = left.at[TIP];
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_weapon_never_passes_through_anything),
        cmocka_unit_test(no_actions_take_a_fighter_out_of_the_arena_or_tear_it),
        cmocka_unit_test(a_fight_in_a_mirror_with_the_seats_changed_is_the_same_to_the_last_bit),
        cmocka_unit_test(poses_vary_and_either_side_gets_the_same_from_the_same_draws),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

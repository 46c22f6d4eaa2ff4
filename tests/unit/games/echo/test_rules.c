/* Écho Labyrinthe's rules, and what they let be seen. */
#include "engine/game/json_view.h"
#include "engine/games/echo/rules.h"
#include "engine/games/echo/view.h"
#include "tests/unit/unit.h"

extern const struct game echo_game;

enum { NORTH = 1 << GO_UP, SOUTH = 1 << GO_DOWN, WEST = 1 << GO_LEFT, EAST = 1 << GO_RIGHT };
enum { A_PING = 1 << PING };

static struct stream dice;
static struct echo game;

static void play(unsigned words, int steps)
{
    while (steps-- > 0)
        echo_step(&game, words, &dice);
}

static void leave_level(void)
{
    game.player = grid_centre(&game.grid, grid_exit(&game.grid));
    play(0, 1);
}

static struct enemy enemy_at(enum enemy_kind kind, double x, double y)
{
    return (struct enemy){kind, {{x, y}}, .heading = {{1, 0}}, .steps_to_turn = 1000};
}

/* A level with no inner walls or traps, the player in its middle, and enemies in a far corner. */
static void open_field(int level)
{
    dice = dice_from("rules");
    echo_init(&game, 600, &dice);
    while (game.level < level)
        leave_level();
    int side = game.grid.side;
    for (size_t row = 1; row < (size_t)side - 1; row++)
        memset(&game.grid.cells[row * (size_t)side + 1], CELL_FLOOR, (size_t)side - 2);
    game.grid.cells[grid_exit(&game.grid)] = CELL_EXIT;
    game.player = (struct vector){{300, 300}};
    for (int i = 0; i < MAX_ENEMIES; i++)
        game.enemies[i] = enemy_at(PATROL, 540, 50);
}

static double energy(void)
{
    return (double)game.charge / STEPS_A_SECOND;
}

static bool scene_has(int seat, const char *part)
{
    struct buffer text = {0};
    struct json_view json;
    echo_scene(&game, seat, json_view_init(&json, &text, JSON_EXACT));
    bool has = strstr(text.data, part);
    buffer_finish(&text);
    return has;
}

static void it_moves_at_100_pixels_a_second_whichever_way(void **state)
{
    const unsigned ways[] = {NORTH, SOUTH, WEST, EAST, NORTH | WEST, SOUTH | EAST};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        open_field(0);
        play(ways[i], 30);
        assert_close(vector_distance(game.player, (struct vector){{300, 300}}), 100);
    }
    assert_close(echo_game.pace(&game).step_seconds, 1.0 / 30);
}

static void opposites_cancel(void **state)
{
    struct orders orders = {0};
    struct action action;
    orders_add_words(&orders, NORTH | SOUTH | WEST | A_PING);
    game_encode(&echo_game, &orders, &action);
    assert_int_equal(action.bytes[0], WEST | A_PING);
}

static void it_stops_6_pixels_from_a_wall_and_slides_along_it(void **state)
{
    open_field(0);
    play(WEST, 90);
    play(WEST | SOUTH, 30);
    assert_within(game.player.along[ACROSS], game.grid.cell_size + 6, 1e-3);
    assert_close(game.player.along[DOWN], 300 + 100 / sqrt(2));
}

static void energy_pays_for_whole_pings_and_comes_back_to_100(void **state)
{
    static const int costs[] = {20, 25, 30};
    static const int rates[] = {12, 9, 7};
    for (int level = 0; level < LEVEL_COUNT; level++) {
        open_field(level);
        play(0, 5);
        assert_close(energy(), 100);
        play(A_PING, 1);
        play(0, 29);
        assert_close(energy(), 100 - costs[level] + rates[level]);

        game.charge = costs[level] * STEPS_A_SECOND - 1;
        play(A_PING, 1);
        assert_int_equal(game.pings, 1);
        game.charge = costs[level] * STEPS_A_SECOND;
        play(A_PING, 1);
        assert_int_equal(game.pings, 2);
    }
}

static void a_ping_reveals_the_cells_within_its_radius_for_3_8_seconds(void **state)
{
    static const int radii[] = {110, 95, 80};
    for (int level = 0; level < LEVEL_COUNT; level++) {
        open_field(level);
        play(A_PING, 1);
        for (int step = 0; step < 120; step++, play(0, 1)) {
            for (int cell = 0; cell < grid_cell_count(&game.grid); cell++) {
                double distance = vector_distance(grid_centre(&game.grid, cell), game.player);
                assert_int_equal(echo_is_revealed(&game, cell),
                                 step < 114 && distance <= radii[level]);
            }
        }
    }
}

static void an_enemy_and_the_exit_show_anywhere_for_0_3_seconds(void **state)
{
    open_field(0);
    game.enemies[0] = enemy_at(WANDER, 230, 340);
    assert_true(scene_has(0, "\"exitShows\":false,\"enemies\":[],\"unseen\":[]"));
    play(A_PING, 1);
    play(0, 8);
    assert_true(scene_has(0, "\"exitShows\":true") && scene_has(0, "patrol"));
    play(0, 1);
    assert_true(scene_has(0, "\"exitShows\":false") && !scene_has(0, "patrol"));
    assert_true(scene_has(0, "wander") && scene_has(GAME_SPECTATOR, "patrol"));
}

static void touching_a_trap_or_an_enemy_ends_the_run(void **state)
{
    open_field(0);
    game.grid.cells[grid_cell_at(&game.grid, game.player) + 1] = CELL_TRAP;
    play(EAST, 5);
    assert_int_equal(game.ending, PLAYING);
    play(EAST, 1);
    assert_int_equal(game.ending, TRAPPED);

    open_field(0);
    game.enemies[0] = enemy_at(WANDER, 288.5, 300);
    play(0, 1);
    assert_false(echo_game.is_over(&game));
    play(0, 1);
    assert_int_equal(game.ending, CAUGHT);
    assert_true(echo_game.is_over(&game));
}

static void a_patrol_turns_at_walls_and_a_wanderer_now_and_then(void **state)
{
    open_field(0);
    game.enemies[1] = enemy_create(WANDER, &game.grid, grid_start(&game.grid), &dice);
    int turns[2] = {0};
    for (int step = 0; step < 12 * 30; step++) {
        const struct enemy before[] = {game.enemies[0], game.enemies[1]};
        play(0, 1);
        for (int i = 0; i < 2; i++)
            turns[i] += vector_distance(before[i].heading, game.enemies[i].heading) > 0;
        assert_close(game.enemies[0].place.along[DOWN], 50);
    }
    assert_int_equal(turns[0], 2);
    assert_in_range(turns[1], 4, 12);
}

/* How far a chaser that starts at this distance, and drifts away, comes towards the player. */
static double approach(double distance, unsigned first_words, int steps)
{
    open_field(0);
    game.enemies[0] = enemy_at(CHASER, 300 + distance, 300);
    play(first_words, 1);
    play(0, steps - 1);
    return 300 + distance - game.enemies[0].place.along[ACROSS];
}

static void a_chaser_pursues_only_within_range_and_after_a_recent_ping(void **state)
{
    assert_close(approach(99, 0, 30), -10);
    assert_close(approach(101, A_PING, 30), -10);
    assert_close(approach(99, A_PING, 30), 50);
    assert_close(approach(99, A_PING, 75), 75 - 10);
}

static void the_exit_leads_on_with_full_energy_and_the_third_to_victory(void **state)
{
    open_field(0);
    for (int level = 0; level < LEVEL_COUNT; level++) {
        assert_int_equal(echo_game.score(&game, 0).points, level);
        assert_close(energy(), 100);
        assert_false(echo_is_revealed(&game, grid_start(&game.grid)));
        play(A_PING, 1);
        leave_level();
    }
    assert_int_equal(game.ending, VICTORY);
    assert_int_equal(game.step, 6);
    assert_int_equal(game.pings, 3);
    assert_int_equal(echo_game.score(&game, 0).points, 3);
    assert_int_equal(echo_game.score(&game, 0).tie_breaks[0], echo_score(&game));
}

static void the_score_is_12000_less_time_and_pings_plus_levels_and_never_under_200(void **state)
{
    open_field(0);
    assert_int_equal(echo_score(&game), 12000);
    game = (struct echo){.step = 10 * 30, .pings = 4, .level = 2};
    assert_int_equal(echo_score(&game), 12000 - 220 - 220 + 1000);
    game.ending = VICTORY;
    assert_int_equal(echo_score(&game), 12000 - 220 - 220 + 1500);
    game.pings = 300;
    assert_int_equal(echo_score(&game), 200);
}

static void short_of_victory_the_nearest_walk_to_the_exit_breaks_a_tie(void **state)
{
    dice = dice_from("walk");
    echo_init(&game, 600, &dice);
    int start = grid_start(&game.grid);
    int64_t at_first = echo_game.score(&game, 0).tie_breaks[0];
    assert_within((double)-at_first, game.walks[start] * game.grid.cell_size, 0.5);
    bool goes_right = game.walks[start + 1] == game.walks[start] - 1;
    play(goes_right ? EAST : SOUTH, 3);
    play(goes_right ? WEST : NORTH, 3);
    assert_int_equal(echo_game.score(&game, 0).tie_breaks[0], at_first + 10);
}

static void a_run_ends_after_600_seconds_unless_told_otherwise(void **state)
{
    assert_string_equal(echo_game.options[0].preset, "600");
    open_field(0);
    play(0, 600 * 30 - 1);
    assert_int_equal(game.ending, PLAYING);
    play(0, 1);
    assert_int_equal(game.ending, OUT_OF_TIME);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_moves_at_100_pixels_a_second_whichever_way),
        cmocka_unit_test(opposites_cancel),
        cmocka_unit_test(it_stops_6_pixels_from_a_wall_and_slides_along_it),
        cmocka_unit_test(energy_pays_for_whole_pings_and_comes_back_to_100),
        cmocka_unit_test(a_ping_reveals_the_cells_within_its_radius_for_3_8_seconds),
        cmocka_unit_test(an_enemy_and_the_exit_show_anywhere_for_0_3_seconds),
        cmocka_unit_test(touching_a_trap_or_an_enemy_ends_the_run),
        cmocka_unit_test(a_patrol_turns_at_walls_and_a_wanderer_now_and_then),
        cmocka_unit_test(a_chaser_pursues_only_within_range_and_after_a_recent_ping),
        cmocka_unit_test(the_exit_leads_on_with_full_energy_and_the_third_to_victory),
        cmocka_unit_test(the_score_is_12000_less_time_and_pings_plus_levels_and_never_under_200),
        cmocka_unit_test(short_of_victory_the_nearest_walk_to_the_exit_breaks_a_tie),
        cmocka_unit_test(a_run_ends_after_600_seconds_unless_told_otherwise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

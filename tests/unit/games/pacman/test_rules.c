/* Pac-Man's rules and their variants, with figures worked out from docs/pacman.md. */
#include "engine/games/pacman/ghosts.h"
#include "tests/unit/unit.h"

static const char MAZE[] = "###############################\n"
                           "#..............1..............#\n"
                           "#.#############-#############.#\n"
                           "#.############324############.#\n"
                           "#.###########################.#\n"
                           "#.........^...................#\n"
                           "#.#######.#.###.#############.#\n"
                           "_______________P_____________.o\n"
                           "###############################\n";

enum { WIDTH = 31, LANE = 7, START_X = 15, FOR_EVER = 1000000 };

static int at(int x, int y)
{
    return y * WIDTH + x;
}

static struct pacman *start_in(const char *text, struct variant variant)
{
    struct error error;
    struct maze *maze = maze_parse(text, &error);
    assert_non_null(maze);
    struct pacman *game = memory_zeroed(1, pacman_size(maze));
    variant.max_ticks = variant.max_ticks ? variant.max_ticks : 3000;
    pacman_init(game, maze, variant);
    return game;
}

/* With every ghost shut in the house. */
static struct pacman *start_alone(struct variant variant)
{
    struct pacman *game = start_in(MAZE, variant);
    for (int name = 0; name < GHOST_COUNT; name++)
        game->ghosts[name] =
            (struct ghost){{game->maze->ghost_starts[PINKY], LEFT}, .clock = FOR_EVER};
    return game;
}

static void end(struct pacman *game)
{
    free((void *)game->maze);
    free(game);
}

static struct ghost *put(struct pacman *game, enum ghost_name name, int tile,
                         enum direction heading, enum mode mode)
{
    enum mode calm = mode > MODE_CHASE ? MODE_CHASE : mode;
    game->ghosts[name] = (struct ghost){{tile, heading}, mode, calm, .clock = FOR_EVER};
    return &game->ghosts[name];
}

static void play(struct pacman *game, int command, int steps)
{
    while (steps-- > 0)
        pacman_step(game, command);
}

/* In sixteenths of a pixel, for a figure heading left or right. */
static int x_of(const struct pacman *game, const struct figure *figure)
{
    return game->maze->tiles[figure->tile].x * TILE_UNITS +
           direction_offset(figure->heading).x * figure->past_centre;
}

static void assert_target(const struct pacman *game, enum ghost_name name, int x, int y)
{
    assert_int_equal(ghost_target(game, name).x, x);
    assert_int_equal(ghost_target(game, name).y, y);
}

static void he_keeps_his_heading_wraps_and_turns_even_into_a_wall(void **state)
{
    struct pacman *game = start_alone((struct variant){0});
    play(game, NO_COMMAND, START_X + 1);
    assert_int_equal(game->hero.tile, at(WIDTH - 1, LANE));
    assert_int_equal(game->score, 50);
    assert_int_equal(game->fright, 23);
    play(game, DOWN, 1);
    play(game, NO_COMMAND, 3);
    assert_int_equal(game->hero.tile, at(WIDTH - 1, LANE));
    assert_int_equal(game->hero.heading, DOWN);
    end(game);
}

static void eaten_ghosts_score_along_the_chain_until_the_fright_ends(void **state)
{
    static const int points[] = {200, 400, 800, 1600, 1600};
    struct pacman *game = start_alone((struct variant){0});
    game->fright = (int)COUNT_OF(points);
    for (size_t i = 0; i <= COUNT_OF(points); i++) {
        int before = game->score;
        put(game, INKY, game->hero.tile - 1, RIGHT, MODE_FRIGHTENED);
        play(game, LEFT, 1);
        assert_int_equal(game->score - before, i < COUNT_OF(points) ? points[i] : 200);
        assert_int_equal(game->ghosts[INKY].mode, MODE_EATEN);
    }
    end(game);
}

static void a_ghost_met_head_on_costs_a_life_in_either_motion(void **state)
{
    for (int pixel = 0; pixel < 2; pixel++) {
        for (int gap = 3; gap <= 4; gap++) {
            struct pacman *game = start_alone((struct variant){.pixel = pixel});
            put(game, BLINKY, at(START_X - gap, LANE), RIGHT, MODE_CHASE);
            while (game->lives == 3 && game->step < 100)
                play(game, LEFT, 1);
            assert_in_range(game->step, pixel ? 9 : 2, pixel ? 17 : 2);
            assert_int_equal(game->hero.tile, at(START_X, LANE));
            assert_int_equal(game->ghosts[BLINKY].mode, MODE_SCATTER);
            end(game);
        }
    }
}

static void each_ghost_has_its_own_target(void **state)
{
    struct pacman *game = start_alone((struct variant){0});
    put(game, BLINKY, at(20, 5), LEFT, MODE_CHASE);
    put(game, PINKY, at(1, 1), LEFT, MODE_CHASE);
    put(game, INKY, at(1, 1), LEFT, MODE_CHASE);
    put(game, CLYDE, at(START_X + 9, LANE), LEFT, MODE_CHASE);
    assert_target(game, BLINKY, 15, 7);
    assert_target(game, PINKY, 11, 7);
    assert_target(game, INKY, 6, 9);
    assert_target(game, CLYDE, 15, 7);
    game->ghosts[CLYDE].figure.tile--;
    assert_target(game, CLYDE, 0, 8);
    end(game);
}

static void arcade_ahead_of_up_is_also_to_the_left(void **state)
{
    for (int arcade = 0; arcade < 2; arcade++) {
        struct pacman *game = start_alone((struct variant){.arcade = arcade});
        put(game, BLINKY, at(20, 5), LEFT, MODE_CHASE);
        put(game, PINKY, at(1, 1), LEFT, MODE_CHASE);
        put(game, INKY, at(1, 1), LEFT, MODE_CHASE);
        game->hero.heading = UP;
        assert_target(game, PINKY, arcade ? 11 : 15, 3);
        assert_target(game, INKY, arcade ? 6 : 10, 5);
        end(game);
    }
}

static void arcade_ghosts_do_not_turn_up_from_a_caret_unless_frightened(void **state)
{
    static const char maze[] = "#######\n"
                               "#..P..#\n"
                               "#.#.#.#\n"
                               "#..^.1#\n"
                               "###-###\n"
                               "##234##\n"
                               "#######\n";
    for (int arcade = 0; arcade < 2; arcade++) {
        struct pacman *game = start_in(maze, (struct variant){.arcade = arcade});
        int caret = 3 * 7 + 3;
        put(game, BLINKY, caret, LEFT, MODE_CHASE);
        assert_int_equal(ghost_choose(game, BLINKY), arcade ? LEFT : UP);
        put(game, BLINKY, caret, LEFT, MODE_SCATTER);
        assert_int_equal(ghost_choose(game, BLINKY), arcade ? LEFT : UP);
        put(game, BLINKY, caret, LEFT, MODE_FRIGHTENED);
        game->hero.tile = caret - 2;
        assert_int_equal(ghost_choose(game, BLINKY), UP);
        end(game);
    }
}

static void arcade_an_eaten_ghost_resumes_its_mode_and_clock(void **state)
{
    for (int arcade = 0; arcade < 2; arcade++) {
        struct pacman *game = start_alone((struct variant){.arcade = arcade});
        struct ghost *pinky = put(game, PINKY, at(15, 1), LEFT, MODE_EATEN);
        pinky->clock = 55;
        play(game, DOWN, 2);
        assert_int_equal(pinky->mode, arcade ? MODE_CHASE : MODE_HOME);
        assert_int_equal(pinky->clock, arcade ? 55 : 12);
        end(game);
    }
}

/* Plays with Blinky held away from Pac-Man, so that only his clock matters. */
static enum mode blinkys_mode_after(struct pacman *game, int steps)
{
    while (steps-- > 0) {
        game->ghosts[BLINKY].figure = (struct figure){at(5, 1), LEFT};
        play(game, DOWN, 1);
    }
    return game->ghosts[BLINKY].mode;
}

static void arcade_blinky_stays_in_chase_after_three_changes(void **state)
{
    for (int arcade = 0; arcade < 2; arcade++) {
        struct pacman *game = start_alone((struct variant){.arcade = arcade});
        put(game, BLINKY, at(5, 1), LEFT, MODE_SCATTER)->clock = 28;
        assert_int_equal(blinkys_mode_after(game, 28), MODE_CHASE);
        assert_int_equal(blinkys_mode_after(game, 80), MODE_SCATTER);
        assert_int_equal(blinkys_mode_after(game, 28), MODE_CHASE);
        assert_int_equal(blinkys_mode_after(game, 80), arcade ? MODE_CHASE : MODE_SCATTER);
        end(game);
    }
}

static void arcade_blinky_chases_once_twenty_dots_are_left(void **state)
{
    for (int arcade = 0; arcade < 2; arcade++) {
        struct pacman *game = start_alone((struct variant){.arcade = arcade});
        put(game, BLINKY, at(5, 1), LEFT, MODE_SCATTER);
        game->dots_left = 21;
        assert_int_equal(blinkys_mode_after(game, 1), MODE_SCATTER);
        game->dots_left = 20;
        assert_int_equal(blinkys_mode_after(game, 1), arcade ? MODE_CHASE : MODE_SCATTER);
        end(game);
    }
}

static void pixel_speeds_are_those_of_the_page(void **state)
{
    for (int frightened = 0; frightened < 2; frightened++) {
        struct pacman *game = start_alone((struct variant){.pixel = true});
        struct ghost *ghost =
            put(game, PINKY, at(12, 1), LEFT, frightened ? MODE_FRIGHTENED : MODE_CHASE);
        game->fright = frightened ? FOR_EVER : 0;
        play(game, LEFT, 64);
        assert_int_equal((START_X * TILE_UNITS - x_of(game, &game->hero)) / 16,
                         frightened ? 72 : 64);
        assert_int_equal((12 * TILE_UNITS - x_of(game, &ghost->figure)) / 16, frightened ? 40 : 60);
        end(game);
    }
}

static void pixel_he_eats_at_a_tiles_edge_and_then_rests_a_frame(void **state)
{
    struct pacman *game = start_alone((struct variant){.pixel = true});
    game->hero.tile = at(20, 5);
    game->eaten[at(20, 5) / 8] |= (uint8_t)(1 << at(20, 5) % 8);
    play(game, LEFT, 3);
    assert_int_equal(game->score, 0);
    play(game, LEFT, 1);
    assert_int_equal(game->score, 10);
    play(game, LEFT, 9 * 3); /* eight pixels and a rest for each further dot */
    assert_int_equal(game->score, 40);
    assert_int_equal(x_of(game, &game->hero), 20 * TILE_UNITS - (4 + 8 * 3) * 16);
    end(game);
}

static void pixel_he_reverses_at_once_and_turns_at_the_next_centre(void **state)
{
    struct pacman *game = start_alone((struct variant){.pixel = true});
    play(game, LEFT, 3);
    play(game, RIGHT, 1);
    assert_int_equal(x_of(game, &game->hero), START_X * TILE_UNITS - 2 * 16);
    play(game, UP, 1);
    play(game, NO_COMMAND, 1);
    assert_int_equal(game->hero.heading, RIGHT);
    play(game, NO_COMMAND, 4);
    assert_int_equal(game->hero.heading, UP);
    assert_int_equal(game->hero.tile, at(START_X, LANE - 1));
    end(game);
}

static void pixel_durations_keep_their_length_in_seconds(void **state)
{
    struct pacman *game = start_in(MAZE, (struct variant){.pixel = true});
    assert_int_equal(game->max_steps, 45455);          /* 750 s */
    assert_int_equal(game->ghosts[BLINKY].clock, 424); /* 7 s */
    assert_int_equal(game->ghosts[PINKY].clock, 182);  /* 3 s */
    assert_int_equal(blinkys_mode_after(game, 1), MODE_SCATTER);
    game->ghosts[BLINKY].clock = 1;
    assert_int_equal(blinkys_mode_after(game, 1), MODE_CHASE);
    assert_int_equal(game->ghosts[BLINKY].clock, 1212); /* 20 s */
    game->hero.tile = at(WIDTH - 1, LANE);
    play(game, DOWN, 1);
    assert_int_equal(game->fright + 1, 364); /* 6 s */
    end(game);
}

/* Whatever the variant, nobody enters a wall, and Pac-Man never enters the house. */
static void random_play_keeps_everyone_on_their_own_ground(void **state)
{
    struct stream dice = dice_from("ground");
    for (int round = 0; round < 200; round++) {
        struct pacman *game = start_in(MAZE, (struct variant){round & 1, round & 2, 300});
        for (int command = LEFT; !pacman_is_over(game); pacman_step(game, command)) {
            command = roll(&dice, 8) ? command : (int)roll(&dice, NO_COMMAND + 1);
            assert_int_equal(game->maze->tiles[game->hero.tile].ground, GROUND_CORRIDOR);
            for (int name = 0; name < GHOST_COUNT; name++)
                assert_int_not_equal(game->maze->tiles[game->ghosts[name].figure.tile].ground,
                                     GROUND_WALL);
        }
        end(game);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(he_keeps_his_heading_wraps_and_turns_even_into_a_wall),
        cmocka_unit_test(eaten_ghosts_score_along_the_chain_until_the_fright_ends),
        cmocka_unit_test(a_ghost_met_head_on_costs_a_life_in_either_motion),
        cmocka_unit_test(each_ghost_has_its_own_target),
        cmocka_unit_test(arcade_ahead_of_up_is_also_to_the_left),
        cmocka_unit_test(arcade_ghosts_do_not_turn_up_from_a_caret_unless_frightened),
        cmocka_unit_test(arcade_an_eaten_ghost_resumes_its_mode_and_clock),
        cmocka_unit_test(arcade_blinky_stays_in_chase_after_three_changes),
        cmocka_unit_test(arcade_blinky_chases_once_twenty_dots_are_left),
        cmocka_unit_test(pixel_speeds_are_those_of_the_page),
        cmocka_unit_test(pixel_he_eats_at_a_tiles_edge_and_then_rests_a_frame),
        cmocka_unit_test(pixel_he_reverses_at_once_and_turns_at_the_next_centre),
        cmocka_unit_test(pixel_durations_keep_their_length_in_seconds),
        cmocka_unit_test(random_play_keeps_everyone_on_their_own_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

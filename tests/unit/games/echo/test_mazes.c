/* Écho Labyrinthe's levels: a thousand of each. */
#include "engine/games/echo/generator.h"
#include "tests/unit/unit.h"

enum { MAZES = 1000 };

static const struct level expected[LEVEL_COUNT] = {
    {17, 7, 3, 110, 20, 12},
    {23, 10, 5, 95, 25, 9},
    {27, 13, 6, 80, 30, 7},
};

static int count_cells(const struct grid *grid, char kind)
{
    int count = 0;
    for (int cell = 0; cell < grid_cell_count(grid); cell++)
        count += grid->cells[cell] == kind;
    return count;
}

/* Turns to walls the cells that can be reached from this one, which are those of `kinds`. */
static void flood(struct grid *grid, int from, const char *kinds)
{
    int pending[1 + WAYS * MAX_CELLS] = {from};
    for (int count = 1; count > 0;) {
        int cell = pending[--count];
        if (!strchr(kinds, grid->cells[cell]))
            continue;
        grid->cells[cell] = CELL_WALL;
        for (int way = 0; way < WAYS; way++)
            pending[count++] = grid_neighbour(grid, cell, way);
    }
}

static void assert_walled_and_connected(struct grid grid)
{
    int side = grid.side;
    for (int i = 0; i < side; i++) {
        const int border[] = {i, i * side, i * side + side - 1, side * side - 1 - i};
        for (size_t edge = 0; edge < COUNT_OF(border); edge++)
            assert_int_equal(grid.cells[border[edge]], CELL_WALL);
    }
    assert_int_equal(grid.cells[side + 1], CELL_FLOOR);
    assert_int_equal(grid.cells[side * side - side - 2], CELL_EXIT);
    flood(&grid, side + 1, ".xE");
    assert_int_equal(count_cells(&grid, CELL_WALL), side * side);
}

static void assert_enemies_are_placed(const struct grid *grid, const struct enemy enemies[],
                                      int count)
{
    unsigned kinds = 0;
    for (int i = 0; i < count; i++) {
        kinds |= 1U << enemies[i].kind;
        assert_int_equal(grid->cells[grid_cell_at(grid, enemies[i].place)], CELL_FLOOR);
        assert_true(vector_distance(enemies[i].place, grid_centre(grid, grid_start(grid))) >= 250);
    }
    assert_int_equal(kinds, 1U << WANDER | 1U << PATROL | 1U << CHASER);
}

/* Each patrol is watched for long enough to cross the field twice. */
static void assert_route_avoids_traps_and_patrols(const struct grid *grid, struct enemy enemies[],
                                                  int count, struct stream *dice)
{
    struct grid safe = *grid;
    for (struct enemy *enemy = enemies; enemy < enemies + count; enemy++) {
        for (int step = 0; enemy->kind == PATROL && step < 24 * STEPS_A_SECOND; step++) {
            safe.cells[grid_cell_at(grid, enemy->place)] = CELL_TRAP;
            enemy_move(enemy, grid, NULL, dice);
        }
    }
    flood(&safe, grid_start(grid), ".E");
    assert_int_equal(safe.cells[grid_exit(grid)], CELL_WALL);
}

static void the_levels_are_those_of_the_table(void **state)
{
    assert_memory_equal(echo_levels, expected, sizeof expected);
}

static void every_maze_has_the_right_counts_and_a_safe_route(void **state)
{
    struct stream dice = dice_from("mazes");
    for (int i = 0; i < LEVEL_COUNT * MAZES; i++) {
        const struct level *level = &expected[i % LEVEL_COUNT];
        struct grid grid;
        struct enemy enemies[MAX_ENEMIES];
        echo_generate(level, &dice, &grid, enemies);
        assert_int_equal(grid.side, level->side);
        assert_close(grid.side * grid.cell_size, 600);
        assert_int_equal(count_cells(&grid, CELL_TRAP), level->traps);
        assert_int_equal(count_cells(&grid, CELL_EXIT), 1);
        assert_walled_and_connected(grid);
        assert_enemies_are_placed(&grid, enemies, level->enemies);
        assert_route_avoids_traps_and_patrols(&grid, enemies, level->enemies, &dice);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_levels_are_those_of_the_table),
        cmocka_unit_test(every_maze_has_the_right_counts_and_a_safe_route),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

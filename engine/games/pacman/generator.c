/*
 * Makes a maze by covering a coarse grid with pieces of wall, and running a corridor wherever two
 * pieces meet. A border between pieces cannot stop short, so there is no dead end; no piece is
 * large enough to surround another, so all the corridors join. Only the left half is planned:
 *
 *     A A A A A     A, B  the outer wall, in two pieces: the border between them is a tunnel
 *     A . . . .     H     the house
 *     A . . . .     .     cells to cover; the last column lies across the mirror
 *     A . . . .
 *     A . . H H
 *     B . . H H
 *     B . . . .
 *        ...
 *     B B B B B
 */
#include "engine/games/pacman/generator.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* The grid. A cell is known by its index, which is row * COLUMNS + column. */
enum {
    COLUMNS = 5,
    ROWS = 11,
    CELLS = COLUMNS * ROWS,
    MIDDLE = COLUMNS - 1,
    HOUSE_ROW = 4,
    HOUSE_CELL = HOUSE_ROW * COLUMNS + MIDDLE,
};

/* The pieces. The outer wall is numbered downwards from OUTER, with a new piece at each tunnel. */
enum { UNCOVERED, OUTER, HOUSE = OUTER + 3, FIRST_ISLAND };

enum {
    MOST_CELLS = 5, /* in an island, with its mirror image if they join; a ring would take 8 */
    FEWEST_DOTS = 240,
    MOST_DOTS = 300,
    MOST_ATTEMPTS = 100,
    HALF_WIDTH = GENERATED_WIDTH / 2,
    STRIDE = GENERATED_WIDTH + 1,
};

struct plan {
    double (*draw)(void *context);
    void *context;
    uint8_t pieces[CELLS];
    uint8_t xs[COLUMNS + 1], ys[ROWS + 1]; /* the tiles on which the grid's lines run */
    int start_cell;                        /* Pac-Man starts on its top edge */
};

static const int8_t sides[] = {-COLUMNS, -1, COLUMNS, 1};

static int pick(struct plan *plan, int count)
{
    return (int)(plan->draw(plan->context) * count);
}

/* Lines three tiles apart leave walls two thick. The tiles left over thicken a row and a column. */
static void rule_lines(struct plan *plan)
{
    memcpy(plan->xs, (uint8_t[]){0, 1, 4, 9, 12, HALF_WIDTH - 1}, sizeof plan->xs);
    memcpy(plan->ys, (uint8_t[]){0, 1, 4, 7, 11, 14, 17, 20, 23, 26, 29, 30}, sizeof plan->ys);
    plan->xs[2] = (uint8_t)(plan->xs[2] + pick(plan, 3));
    for (int row = 2 + pick(plan, 3); row < HOUSE_ROW; row++)
        plan->ys[row]++;
}

/* The outer wall may reach one cell inwards, but not in the corners, where the energizers go. */
static void lay_outer_wall(struct plan *plan)
{
    int upper = 3 + pick(plan, 5); /* the rows that have a tunnel along their top edge */
    int lower = upper + 2 + pick(plan, 4);
    if (lower > ROWS - 3)
        lower = ROWS;
    for (int row = 0; row < ROWS; row++) {
        uint8_t *cells = &plan->pieces[(size_t)row * COLUMNS];
        bool by_tunnel = row == upper || row + 1 == upper || row == lower || row + 1 == lower;
        int reach = 1;
        if (row == 0 || row == ROWS - 1)
            reach = COLUMNS;
        else if (row > 1 && row < ROWS - 2 && pick(plan, 10) < (by_tunnel ? 6 : 1))
            reach = 2;
        memset(cells, OUTER + (row >= upper) + (row >= lower), (size_t)reach);
    }
    if (pick(plan, 3) == 0)
        plan->pieces[COLUMNS + MIDDLE] = OUTER;
}

static int island_size(const struct plan *plan, int island)
{
    int middle = 0;
    int beside = 0;
    for (int cell = 0; cell < CELLS; cell++) {
        if (plan->pieces[cell] == island) {
            middle += cell % COLUMNS == MIDDLE;
            beside += cell % COLUMNS != MIDDLE;
        }
    }
    return middle ? middle + 2 * beside : beside;
}

/* Whether corridors run left, right and up from the top left corner of a middle cell. */
static bool has_junction(const uint8_t *cell)
{
    static const int8_t pairs[][2] = {{-1, -COLUMNS - 1}, {0, -COLUMNS}, {-COLUMNS, -COLUMNS - 1}};
    for (int i = 0; i < 3; i++)
        if (cell[pairs[i][0]] != UNCOVERED && cell[pairs[i][0]] == cell[pairs[i][1]])
            return false;
    return true;
}

static bool has_square(const struct plan *plan, int island)
{
    for (const uint8_t *cell = plan->pieces; cell < plan->pieces + CELLS - COLUMNS - 1; cell++)
        if (cell[0] == island && cell[1] == island && cell[COLUMNS] == island &&
            cell[COLUMNS + 1] == island)
            return true;
    return false;
}

/* Gives a cell to a neighbour's island, unless that spoils the island or a junction for '^'. */
static bool try_to_join(struct plan *plan, int cell, int island)
{
    uint8_t before = plan->pieces[cell];
    plan->pieces[cell] = (uint8_t)island;
    if (island >= FIRST_ISLAND && island_size(plan, island) <= MOST_CELLS &&
        !has_square(plan, island) && has_junction(&plan->pieces[HOUSE_CELL]) &&
        has_junction(&plan->pieces[plan->start_cell]))
        return true;
    plan->pieces[cell] = before;
    return false;
}

/* Adds cells to any side of those it has, which makes bars, Ls, Ts and crosses. */
static void grow_island(struct plan *plan, int seed)
{
    int island = FIRST_ISLAND + seed;
    int cells[MOST_CELLS] = {seed};
    int count = 1;
    int wanted = 2 + pick(plan, 3);
    plan->pieces[seed] = (uint8_t)island;
    for (int tries = 0; tries < 12 && count < wanted; tries++) {
        int choice = pick(plan, 4 * count);
        int cell = cells[choice / 4] + sides[choice % 4];
        if (plan->pieces[cell] == UNCOVERED && try_to_join(plan, cell, island))
            cells[count++] = cell;
    }
}

static bool join_any_neighbour(struct plan *plan, int cell)
{
    int first = pick(plan, 4);
    for (int side = first; side < first + 4; side++)
        if (try_to_join(plan, cell, plan->pieces[cell + sides[side % 4]]))
            return true;
    return false;
}

/* Returns how many islands are left with a single cell. */
static int lay_islands(struct plan *plan)
{
    for (int column = MIDDLE; column > 0; column--)
        for (int cell = column; cell < CELLS; cell += COLUMNS)
            if (plan->pieces[cell] == UNCOVERED)
                grow_island(plan, cell);
    int lone = 0;
    for (int cell = 0; cell < CELLS; cell++)
        if (plan->pieces[cell] >= FIRST_ISLAND && island_size(plan, plan->pieces[cell]) == 1)
            lone += !join_any_neighbour(plan, cell);
    return lone;
}

static void put(char *text, int x, int y, char symbol)
{
    text[y * STRIDE + x] = symbol;
    text[y * STRIDE + GENERATED_WIDTH - 1 - x] = symbol;
}

/* Digs along the bottom or the right edge of a cell, if another piece lies beyond it. */
static void dig(char *text, const struct plan *plan, int cell, int side)
{
    int piece = plan->pieces[cell];
    int other = plan->pieces[cell + side];
    if (piece == other)
        return;
    bool tunnel = piece < HOUSE && other < HOUSE;
    const uint8_t *xs = &plan->xs[cell % COLUMNS];
    const uint8_t *ys = &plan->ys[cell / COLUMNS];
    for (int y = ys[side == COLUMNS]; y <= ys[1]; y++) {
        for (int x = xs[side == 1]; x <= xs[1]; x++) {
            bool by_house =
                x > plan->xs[2] && y >= plan->ys[HOUSE_ROW] && y <= plan->ys[HOUSE_ROW + 2];
            if (text[y * STRIDE + x] != '.')
                put(text, x, y, tunnel || by_house ? '_' : '.');
        }
    }
}

static void furnish(char *text, struct plan *plan)
{
    static const char house[][9] = {"__^1_^__", "###--###", "#======#", "#3=2==4#", "#======#"};
    for (int row = 0; row < 5; row++)
        memcpy(&text[(plan->ys[HOUSE_ROW] + row) * STRIDE + HALF_WIDTH - 4], house[row], 8);
    static const char start[] = {'^', 'P', '_', '^'};
    memcpy(&text[plan->ys[plan->start_cell / COLUMNS] * STRIDE + HALF_WIDTH - 2], start,
           sizeof start);
    put(text, 1, 2 + pick(plan, 2), 'o');
    put(text, 1, GENERATED_HEIGHT - 3 - pick(plan, 2), 'o');
}

/* Returns how many dots there are, with the energizers. */
static int write_maze(char *text, struct plan *plan)
{
    memset(text, '#', GENERATED_TEXT_SIZE);
    for (int y = 0; y < GENERATED_HEIGHT; y++)
        text[y * STRIDE + GENERATED_WIDTH] = '\n';
    text[GENERATED_TEXT_SIZE - 1] = '\0';
    for (int cell = 0; cell < CELLS - COLUMNS; cell++) {
        dig(text, plan, cell, COLUMNS);
        if (cell % COLUMNS != MIDDLE)
            dig(text, plan, cell, 1);
    }
    furnish(text, plan);
    int dots = 0;
    for (const char *tile = text; *tile; tile++)
        dots += *tile == '.' || *tile == '^' || *tile == 'o';
    return dots;
}

/* Every attempt is a valid maze. One is passed over only for its looks or its number of dots. */
void generator_make_maze(char text[GENERATED_TEXT_SIZE], double (*draw)(void *context),
                         void *context)
{
    for (int attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
        struct plan plan = {draw, context};
        plan.start_cell = HOUSE_CELL + (4 + (pick(&plan, 3) == 0)) * COLUMNS;
        memset(&plan.pieces[HOUSE_CELL - 1], HOUSE, 2);
        memset(&plan.pieces[HOUSE_CELL - 1 + COLUMNS], HOUSE, 2);
        rule_lines(&plan);
        lay_outer_wall(&plan);
        if (lay_islands(&plan) > 1 && attempt < MOST_ATTEMPTS)
            continue;
        int dots = write_maze(text, &plan);
        if (dots >= FEWEST_DOTS && dots <= MOST_DOTS)
            return;
    }
}

/* One level's grid: its cells, walks between them, and circles that slide along its walls. */
#pragma once

#include <stdbool.h>

enum {
    FIELD_SIDE = 600, /* pixels */
    STEPS_A_SECOND = 30,
    MAX_SIDE = 27,
    MAX_CELLS = MAX_SIDE * MAX_SIDE,
    NO_WALK = -1,
};

/* As `gameInfo.cells` shows them. */
enum { CELL_WALL = '#', CELL_FLOOR = '.', CELL_TRAP = 'x', CELL_EXIT = 'E', CELL_UNSEEN = '?' };

enum axis { ACROSS, DOWN, AXES };

/* A place in pixels from the field's top left, or a movement. */
struct vector {
    double along[AXES];
};

/* A cell's number is row * side + column. Every cell of the border is a wall. */
struct grid {
    int side;
    double cell_size;
    char cells[MAX_CELLS];
};

static inline int grid_cell_count(const struct grid *grid)
{
    return grid->side * grid->side;
}

static inline int grid_start(const struct grid *grid)
{
    return grid->side + 1;
}

static inline int grid_exit(const struct grid *grid)
{
    return grid_cell_count(grid) - grid->side - 2;
}

enum { WAYS = 4 };

/* The cell beside this one: right, down, left or up, for a `way` from 0 to 3. */
static inline int grid_neighbour(const struct grid *grid, int cell, int way)
{
    return cell + (way % 2 ? grid->side : 1) * (way < 2 ? 1 : -1);
}

int grid_cell_at(const struct grid *grid, struct vector place);
struct vector grid_centre(const struct grid *grid, int cell);
double vector_distance(struct vector a, struct vector b);

/* Counts the moves from one cell to each other, round walls and traps, or gives NO_WALK. */
void grid_measure_walks(const struct grid *grid, int from, int walks[MAX_CELLS]);

/*
 * Moves a circle across and then down, each as far as the walls allow, and by less than its radius.
 * False if a wall held it back.
 */
bool grid_slide(const struct grid *grid, struct vector *centre, double radius, struct vector move);

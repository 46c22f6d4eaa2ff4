#include "engine/games/echo/grid.h"

#include <math.h>

/* A circle that rests against a wall may overlap it by a rounding error, and must still slide. */
static const double GRAZE = 1e-6;

static int line_at(const struct grid *grid, double pixels)
{
    return (int)(pixels / grid->cell_size);
}

int grid_cell_at(const struct grid *grid, struct vector place)
{
    return line_at(grid, place.along[DOWN]) * grid->side + line_at(grid, place.along[ACROSS]);
}

struct vector grid_centre(const struct grid *grid, int cell)
{
    int column = cell % grid->side;
    int row = cell / grid->side;
    return (struct vector){{(column + 0.5) * grid->cell_size, (row + 0.5) * grid->cell_size}};
}

double vector_distance(struct vector a, struct vector b)
{
    double across = a.along[ACROSS] - b.along[ACROSS];
    double down = a.along[DOWN] - b.along[DOWN];
    return sqrt(across * across + down * down);
}

void grid_measure_walks(const struct grid *grid, int from, int walks[MAX_CELLS])
{
    int queue[MAX_CELLS] = {from};
    int queued = 1;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        walks[cell] = NO_WALK;
    walks[from] = 0;
    for (int i = 0; i < queued; i++) {
        for (int way = 0; way < WAYS; way++) {
            int next = grid_neighbour(grid, queue[i], way);
            char content = grid->cells[next];
            if (walks[next] == NO_WALK && content != CELL_WALL && content != CELL_TRAP) {
                walks[next] = walks[queue[i]] + 1;
                queue[queued++] = next;
            }
        }
    }
}

/* How far a circle can go along one axis, if that is less than `wanted`. `sign` is 1 or -1. */
static double room_ahead(const struct grid *grid, struct vector centre, double radius,
                         enum axis axis, int sign, double wanted)
{
    double at = centre.along[axis];
    double aside = centre.along[!axis];
    int ahead = line_at(grid, at) + sign;
    double to_face = sign * ((ahead + (sign < 0)) * grid->cell_size - at);
    if (to_face - radius >= wanted)
        return wanted;

    double room = wanted;
    for (int lane = line_at(grid, aside - radius); lane <= line_at(grid, aside + radius); lane++) {
        int cell = axis == ACROSS ? lane * grid->side + ahead : ahead * grid->side + lane;
        double gap = fmax(0, fabs(aside - (lane + 0.5) * grid->cell_size) - grid->cell_size / 2);
        if (grid->cells[cell] == CELL_WALL && gap < radius - GRAZE)
            room = fmin(room, to_face - sqrt(radius * radius - gap * gap));
    }
    return fmax(room, 0);
}

bool grid_slide(const struct grid *grid, struct vector *centre, double radius, struct vector move)
{
    bool is_free = true;
    for (enum axis axis = ACROSS; axis < AXES; axis++) {
        int sign = move.along[axis] < 0 ? -1 : 1;
        double wanted = fabs(move.along[axis]);
        double room = room_ahead(grid, *centre, radius, axis, sign, wanted);
        centre->along[axis] += sign * room;
        is_free &= room == wanted;
    }
    return is_free;
}

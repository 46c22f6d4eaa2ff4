#include "engine/games/echo/generator.h"

#include <string.h>

const struct level echo_levels[LEVEL_COUNT] = {
    {.side = 17, .traps = 7, .enemies = 3, .ping_radius = 110, .ping_cost = 20, .recharge = 12},
    {.side = 23, .traps = 10, .enemies = 5, .ping_radius = 95, .ping_cost = 25, .recharge = 9},
    {.side = 27, .traps = 13, .enemies = 6, .ping_radius = 80, .ping_cost = 30, .recharge = 7},
};

/* Least distances, in pixels. */
enum { TRAP_FROM_START = 100, ENEMY_FROM_START = 250, HAZARD_FROM_EXIT = 75 };

/* The route keeps more than this many moves from where a wanderer or a chaser starts. */
enum { ROAMED_CELLS = 8 };

static bool is_border(const struct grid *grid, int cell)
{
    int column = cell % grid->side;
    int row = cell / grid->side;
    return column == 0 || row == 0 || column == grid->side - 1 || row == grid->side - 1;
}

/* The recursive backtracker. Rooms have an odd row and column, and a wall lies between two. */
/* NOLINTNEXTLINE(misc-no-recursion): no deeper than the count of rooms */
static void carve(struct grid *grid, int room, struct stream *stream)
{
    grid->cells[room] = CELL_FLOOR;
    for (;;) {
        int ways[WAYS];
        int count = 0;
        for (int way = 0; way < WAYS; way++) {
            int wall = grid_neighbour(grid, room, way);
            if (!is_border(grid, wall) && grid->cells[grid_neighbour(grid, wall, way)] == CELL_WALL)
                ways[count++] = way;
        }
        if (count == 0)
            return;
        int way = ways[stream_below(stream, count)];
        int wall = grid_neighbour(grid, room, way);
        grid->cells[wall] = CELL_FLOOR;
        carve(grid, grid_neighbour(grid, wall, way), stream);
    }
}

static int choose_floor(const struct grid *grid, int from_start, struct stream *stream)
{
    struct vector start = grid_centre(grid, grid_start(grid));
    struct vector exit = grid_centre(grid, grid_exit(grid));
    for (;;) {
        int cell = stream_below(stream, grid_cell_count(grid));
        struct vector centre = grid_centre(grid, cell);
        if (grid->cells[cell] == CELL_FLOOR && vector_distance(centre, start) >= from_start &&
            vector_distance(centre, exit) >= HAZARD_FROM_EXIT)
            return cell;
    }
}

/* Marks as traps the whole of a patrol's corridor. */
static void mark_corridor(struct grid *hazards, const struct enemy *patrol)
{
    int stride = patrol->heading.along[ACROSS] != 0 ? 1 : hazards->side;
    int home = grid_cell_at(hazards, patrol->place);
    for (int sign = -1; sign <= 1; sign += 2)
        for (int cell = home; hazards->cells[cell] != CELL_WALL; cell += sign * stride)
            hazards->cells[cell] = CELL_TRAP;
}

/* Marks as traps the cells that an enemy will soon be roaming. */
static void mark_surroundings(struct grid *hazards, int home)
{
    int walks[MAX_CELLS];
    grid_measure_walks(hazards, home, walks);
    for (int cell = 0; cell < grid_cell_count(hazards); cell++)
        if (walks[cell] != NO_WALK && walks[cell] <= ROAMED_CELLS)
            hazards->cells[cell] = CELL_TRAP;
}

/* Lists the walls between a floor cell that can be reached and one that cannot, and counts them. */
static int find_barriers(const struct grid *hazards, const int walks[], int barriers[MAX_CELLS])
{
    int count = 0;
    for (int cell = 0; cell < grid_cell_count(hazards); cell++) {
        bool lies_between_rooms = (cell % hazards->side + cell / hazards->side) % 2 == 1;
        if (!lies_between_rooms || hazards->cells[cell] != CELL_WALL || is_border(hazards, cell))
            continue;
        for (int way = 0; way < WAYS; way++) {
            int near = grid_neighbour(hazards, cell, way);
            int far = grid_neighbour(hazards, cell, (way + 2) % WAYS);
            if (walks[near] != NO_WALK && walks[far] == NO_WALK &&
                hazards->cells[far] == CELL_FLOOR)
                barriers[count++] = cell;
        }
    }
    return count;
}

/* Opens walls, one at a time, until there is a way round the hazards. False if none would do. */
static bool open_route(struct grid *grid, struct grid *hazards, struct stream *stream)
{
    if (hazards->cells[grid_start(grid)] != CELL_FLOOR)
        return false;
    for (;;) {
        int walks[MAX_CELLS];
        int barriers[MAX_CELLS];
        grid_measure_walks(hazards, grid_start(grid), walks);
        if (walks[grid_exit(grid)] != NO_WALK)
            return true;
        int count = find_barriers(hazards, walks, barriers);
        if (count == 0)
            return false;
        int wall = barriers[stream_below(stream, count)];
        grid->cells[wall] = hazards->cells[wall] = CELL_FLOOR;
    }
}

static bool try_to_generate(const struct level *level, struct stream *stream, struct grid *grid,
                            struct enemy enemies[])
{
    *grid = (struct grid){.side = level->side, .cell_size = (double)FIELD_SIDE / level->side};
    memset(grid->cells, CELL_WALL, sizeof grid->cells);
    carve(grid, grid_start(grid), stream);
    for (int i = 0; i < level->traps; i++)
        grid->cells[choose_floor(grid, TRAP_FROM_START, stream)] = CELL_TRAP;

    struct grid hazards = *grid;
    for (int i = 0; i < level->enemies; i++) {
        int cell = choose_floor(&hazards, ENEMY_FROM_START, stream);
        enemies[i] = enemy_create(i % ENEMY_KINDS, grid, cell, stream);
        if (enemies[i].kind == PATROL)
            mark_corridor(&hazards, &enemies[i]);
        else
            mark_surroundings(&hazards, cell);
    }
    return open_route(grid, &hazards, stream);
}

void echo_generate(const struct level *level, struct stream *stream, struct grid *grid,
                   struct enemy enemies[])
{
    while (!try_to_generate(level, stream, grid, enemies))
        continue;
    grid->cells[grid_exit(grid)] = CELL_EXIT;
}

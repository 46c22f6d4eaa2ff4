/* A maze: reading one from text, checking that it can be played, and walking in it. */
#pragma once

#include "engine/base/error.h"

#include <stddef.h>
#include <stdint.h>

/* In the order that breaks ties. */
enum direction { UP, LEFT, DOWN, RIGHT, DIRECTION_COUNT };

enum ghost_name { BLINKY, PINKY, INKY, CLYDE, GHOST_COUNT };

/* Bits, so that "where may this figure go" is a mask. */
enum ground {
    GROUND_WALL = 0,
    GROUND_CORRIDOR = 1,
    GROUND_DOOR = 2,
    GROUND_FLOOR = 4,
    GROUND_OPEN = GROUND_CORRIDOR | GROUND_DOOR | GROUND_FLOOR,
};

enum { MAZE_MAX_SIDE = 256, MAZE_UNREACHABLE = UINT16_MAX };

/* A tile is known by its index, which is y * width + x. */
struct tile {
    char symbol;    /* as in the file, but with '.' for a space */
    uint8_t ground; /* enum ground */
    uint8_t x, y;
    uint8_t corridors; /* a bit for each direction in which the neighbour is one */
    uint16_t neighbours[DIRECTION_COUNT]; /* after wrapping */
    uint16_t steps_to_start[GHOST_COUNT]; /* over open ground */
};

/* It never changes: the dots that have been eaten are part of a game's state. */
struct maze {
    int width, height;
    int dot_count; /* with the energizers */
    int pacman_start;
    int ghost_starts[GHOST_COUNT];
    char *shown; /* each tile as a bot sees it before any is eaten. It is stored after `tiles` */
    struct tile tiles[];
};

/*
 * From rows that end in LF. Blank lines around them are ignored, and so is padding. The error gives
 * the row and column as an editor counts them. The caller frees the maze.
 */
struct maze *maze_parse(const char *text, struct error *error);

static inline size_t maze_size(const struct maze *maze)
{
    return (size_t)maze->width * (size_t)maze->height;
}

static inline bool tile_has_dot(const struct tile *tile)
{
    return tile->symbol == '.' || tile->symbol == '^' || tile->symbol == 'o';
}

/* How a bot sees a tile that has no dot, or has none left. */
static inline char tile_bare_symbol(const struct tile *tile)
{
    static const char bare[] = {
        [GROUND_WALL] = '#', [GROUND_CORRIDOR] = '_', [GROUND_DOOR] = '-', [GROUND_FLOOR] = '='};
    return bare[tile->ground];
}

static inline enum direction direction_opposite(enum direction direction)
{
    return (direction + 2) % DIRECTION_COUNT;
}

/*
 * Writes the shortest walk from each tile to `target` over `grounds`, or MAZE_UNREACHABLE. `steps`
 * and `queue` each have an entry for every tile. The queue is left with the tiles reached, nearest
 * first, and the result is their count.
 */
size_t maze_measure(const struct maze *maze, int target, unsigned grounds, uint16_t steps[],
                    uint16_t queue[]);

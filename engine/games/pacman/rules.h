/* Pac-Man: the state of a run, and one step of it. docs/pacman.md has the rules in words. */
#pragma once

#include "engine/games/pacman/maze.h"

enum {
    NO_COMMAND = DIRECTION_COUNT,
    START_LIVES = 3,
    TICK_MILLISECONDS = 250,
    FRAME_MICROSECONDS = 16500, /* with pixel motion: 60.606061 a second */
    TILE_PIXELS = 8,
    TILE_UNITS = 16 * TILE_PIXELS, /* every speed is a whole number of sixteenths of a pixel */
};

/* The kata's variants. With pixel motion a step is a frame, and otherwise a tick. */
struct variant {
    bool arcade;
    bool pixel;
    int max_ticks;
};

struct figure {
    int tile; /* the one under its centre */
    enum direction heading;
    int past_centre; /* in units along its heading; negative while it approaches the centre */
};

enum mode { MODE_HOME, MODE_SCATTER, MODE_CHASE, MODE_FRIGHTENED, MODE_EATEN };

struct ghost {
    struct figure figure;
    enum mode mode; /* as it shows */
    enum mode calm; /* Home, Scatter or Chase: the same, or what a fright interrupted */
    int clock;      /* of `calm`, in steps */
    int switches;   /* between Scatter and Chase, in this life */
};

/* A place that may lie in a wall, or outside the maze. */
struct spot {
    int x, y;
};

/* It holds no pointer but to its maze, so a copy of its pacman_size bytes is a game too. */
struct pacman {
    const struct maze *maze;
    struct variant variant;
    int step, max_steps;
    int score, lives, dots_left;
    int fright; /* steps left */
    int chain;  /* ghosts eaten in this fright */
    struct figure hero;
    enum direction wanted; /* the heading he takes at the next tile's centre */
    bool is_chewing;       /* with pixel motion, he ate in the last frame and rests in this */
    int meal;              /* the tile that he ate in the last step, or -1 */
    struct ghost ghosts[GHOST_COUNT];
    uint8_t eaten[]; /* a bit for each tile */
};

size_t pacman_size(const struct maze *maze);

/* In zeroed storage of pacman_size bytes. The maze must outlive the game. */
void pacman_init(struct pacman *game, const struct maze *maze, struct variant variant);

/* `command` is a direction, or NO_COMMAND. */
void pacman_step(struct pacman *game, int command);

static inline bool pacman_is_over(const struct pacman *game)
{
    return game->dots_left == 0 || game->lives == 0 || game->step == game->max_steps;
}

/* Whether he would move, if he were told now to go this way. */
static inline bool pacman_can_turn(const struct pacman *game, enum direction way)
{
    const struct figure *hero = &game->hero;
    const struct tile *tiles = game->maze->tiles;
    return tiles[tiles[hero->tile].neighbours[way]].ground == GROUND_CORRIDOR ||
           (hero->past_centre != 0 && way == direction_opposite(hero->heading));
}

/* The tile as it is now: one of # . o _ = - */
char pacman_symbol_at(const struct pacman *game, int tile);

/* The same for each tile of a row. */
void pacman_write_row(const struct pacman *game, int y, char row[]);

static inline struct spot direction_offset(enum direction direction)
{
    return (struct spot){(direction == RIGHT) - (direction == LEFT),
                         (direction == DOWN) - (direction == UP)};
}

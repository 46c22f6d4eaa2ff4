#include "engine/games/pacman/rules.h"

#include "engine/games/pacman/ghosts.h"

#include <string.h>

enum {
    DOT_POINTS = 10,
    ENERGIZER_POINTS = 50,
    FIRST_GHOST_POINTS = 200,
    CHAIN_DOUBLINGS = 3,

    FRIGHT_TICKS = 24,
    SCATTER_TICKS = 28,
    CHASE_TICKS = 80,
    HOME_TICKS_EACH = 12, /* Pinky waits this long, Inky twice as long, Clyde three times */

    /* Under the arcade rules, either of these keeps Blinky in Chase. */
    RELENTLESS_SWITCHES = 3,
    RELENTLESS_DOTS = 20,

    /* With pixel motion, in units a frame. */
    HERO_SPEED = 16,
    HERO_FRIGHT_SPEED = 18,
    GHOST_SPEED = 15,
    FRIGHTENED_SPEED = 10,
};

/* Durations keep their length in seconds, to the nearest frame. */
static int steps_in(const struct pacman *game, int ticks)
{
    int64_t microseconds = (int64_t)ticks * TICK_MILLISECONDS * 1000;
    return game->variant.pixel ? (int)((microseconds + FRAME_MICROSECONDS / 2) / FRAME_MICROSECONDS)
                               : ticks;
}

static void calm_down(struct pacman *game, struct ghost *ghost, enum mode mode, int ticks)
{
    ghost->mode = ghost->calm = mode;
    ghost->clock = steps_in(game, ticks);
}

static void start_ghost(struct pacman *game, enum ghost_name name)
{
    if (name == BLINKY)
        calm_down(game, &game->ghosts[name], MODE_SCATTER, SCATTER_TICKS);
    else
        calm_down(game, &game->ghosts[name], MODE_HOME, HOME_TICKS_EACH * (int)name);
}

/* His clock is wound up again after every step, so it never runs out. */
static void keep_blinky_chasing(struct pacman *game)
{
    struct ghost *blinky = &game->ghosts[BLINKY];
    if (!game->variant.arcade ||
        (blinky->switches < RELENTLESS_SWITCHES && game->dots_left > RELENTLESS_DOTS))
        return;
    if (blinky->mode == blinky->calm)
        blinky->mode = MODE_CHASE;
    blinky->calm = MODE_CHASE;
    blinky->clock = steps_in(game, CHASE_TICKS);
}

static void start_life(struct pacman *game)
{
    game->hero = (struct figure){game->maze->pacman_start, LEFT};
    game->wanted = LEFT;
    game->is_chewing = false;
    game->fright = game->chain = 0;
    for (int name = 0; name < GHOST_COUNT; name++) {
        game->ghosts[name] = (struct ghost){.figure = {game->maze->ghost_starts[name], LEFT}};
        start_ghost(game, name);
    }
    keep_blinky_chasing(game);
}

size_t pacman_size(const struct maze *maze)
{
    return sizeof(struct pacman) + (maze_size(maze) + 7) / 8;
}

void pacman_init(struct pacman *game, const struct maze *maze, struct variant variant)
{
    game->maze = maze;
    game->variant = variant;
    game->max_steps = steps_in(game, variant.max_ticks);
    game->lives = START_LIVES;
    game->meal = -1;
    game->dots_left = maze->dot_count;
    start_life(game);
}

static bool holds_dot(const struct pacman *game, int tile)
{
    return tile_has_dot(&game->maze->tiles[tile]) && !(game->eaten[tile / 8] >> tile % 8 & 1);
}

char pacman_symbol_at(const struct pacman *game, int tile)
{
    const struct maze *maze = game->maze;
    if (holds_dot(game, tile))
        return maze->shown[tile];
    return tile_bare_symbol(&maze->tiles[tile]);
}

/* It is free to a bot in every step, so it passes over uneaten tiles eight at a time. */
void pacman_write_row(const struct pacman *game, int y, char row[])
{
    int start = y * game->maze->width;
    int end = start + game->maze->width;
    memcpy(row, game->maze->shown + start, (size_t)(end - start));
    for (int byte = start / 8; byte * 8 < end; byte++) {
        for (unsigned bits = game->eaten[byte]; bits; bits &= bits - 1) {
            int tile = byte * 8 + __builtin_ctz(bits);
            if (tile >= start && tile < end)
                row[tile - start] = tile_bare_symbol(&game->maze->tiles[tile]);
        }
    }
}

/*
 * Both kinds of motion are one: a figure runs along the line between two tiles' centres, and is
 * steered when it sets off from one. In the tile game its speed is a whole tile.
 */
static bool sets_off(const struct figure *figure, int distance)
{
    return figure->past_centre <= 0 && figure->past_centre + distance > 0;
}

/* `heading` matters only if it sets off. NO_COMMAND stops it on the centre. */
static void advance(const struct maze *maze, struct figure *figure, int distance, int heading)
{
    if (sets_off(figure, distance)) {
        if (heading == NO_COMMAND) {
            figure->past_centre = 0;
            return;
        }
        figure->heading = heading;
    }
    figure->past_centre += distance;
    if (figure->past_centre >= TILE_UNITS / 2) {
        figure->past_centre -= TILE_UNITS;
        figure->tile = maze->tiles[figure->tile].neighbours[figure->heading];
    }
}

static void move_hero(struct pacman *game, int command)
{
    const struct maze *maze = game->maze;
    struct figure *hero = &game->hero;
    int distance = game->fright > 0 ? HERO_FRIGHT_SPEED : HERO_SPEED;
    if (command != NO_COMMAND)
        game->wanted = command;
    if (game->wanted == direction_opposite(hero->heading)) {
        hero->heading = game->wanted;
        hero->past_centre = -hero->past_centre;
    }
    if (!game->variant.pixel)
        distance = TILE_UNITS;
    else if (game->is_chewing)
        return;

    if (sets_off(hero, distance))
        hero->heading = game->wanted; /* even into a wall */
    int ahead = maze->tiles[hero->tile].neighbours[hero->heading];
    advance(maze, hero, distance,
            maze->tiles[ahead].ground == GROUND_CORRIDOR ? (int)hero->heading : NO_COMMAND);
}

static bool is_dangerous(const struct ghost *ghost)
{
    return ghost->mode == MODE_SCATTER || ghost->mode == MODE_CHASE;
}

static void eat(struct pacman *game)
{
    int tile = game->hero.tile;
    game->is_chewing = holds_dot(game, tile);
    game->meal = game->is_chewing ? tile : -1;
    if (!game->is_chewing)
        return;
    game->eaten[tile / 8] |= (uint8_t)(1 << tile % 8);
    game->dots_left--;
    if (game->maze->tiles[tile].symbol != 'o') {
        game->score += DOT_POINTS;
        return;
    }
    game->score += ENERGIZER_POINTS;
    game->fright = steps_in(game, FRIGHT_TICKS);
    for (struct ghost *ghost = game->ghosts; ghost < game->ghosts + GHOST_COUNT; ghost++)
        if (is_dangerous(ghost))
            ghost->mode = MODE_FRIGHTENED;
}

/* False if Pac-Man is caught, which ends the step. */
static bool survive_meetings(struct pacman *game)
{
    for (struct ghost *ghost = game->ghosts; ghost < game->ghosts + GHOST_COUNT; ghost++) {
        if (ghost->figure.tile == game->hero.tile && is_dangerous(ghost)) {
            if (--game->lives > 0)
                start_life(game);
            return false;
        }
    }
    for (struct ghost *ghost = game->ghosts; ghost < game->ghosts + GHOST_COUNT; ghost++) {
        if (ghost->figure.tile == game->hero.tile && ghost->mode == MODE_FRIGHTENED) {
            game->score += FIRST_GHOST_POINTS
                           << (game->chain < CHAIN_DOUBLINGS ? game->chain : CHAIN_DOUBLINGS);
            game->chain++;
            ghost->mode = MODE_EATEN;
        }
    }
    return true;
}

static int ghost_speed(const struct pacman *game, const struct ghost *ghost)
{
    if (!game->variant.pixel)
        return TILE_UNITS;
    return ghost->mode == MODE_FRIGHTENED ? FRIGHTENED_SPEED : GHOST_SPEED;
}

static void move_ghosts(struct pacman *game)
{
    int headings[GHOST_COUNT];
    for (int name = 0; name < GHOST_COUNT; name++) {
        const struct ghost *ghost = &game->ghosts[name];
        headings[name] = sets_off(&ghost->figure, ghost_speed(game, ghost))
                             ? ghost_choose(game, name)
                             : NO_COMMAND;
    }
    for (int name = 0; name < GHOST_COUNT; name++)
        advance(game->maze, &game->ghosts[name].figure, ghost_speed(game, &game->ghosts[name]),
                headings[name]);
}

static void run_ghost_clock(struct pacman *game, enum ghost_name name)
{
    struct ghost *ghost = &game->ghosts[name];
    if (ghost->mode == MODE_EATEN && ghost->figure.tile == game->maze->ghost_starts[name]) {
        if (game->variant.arcade)
            ghost->mode = ghost->calm;
        else
            start_ghost(game, name);
    } else if (ghost->mode == ghost->calm && --ghost->clock == 0) {
        ghost->switches += ghost->mode != MODE_HOME;
        if (ghost->mode == MODE_SCATTER)
            calm_down(game, ghost, MODE_CHASE, CHASE_TICKS);
        else
            calm_down(game, ghost, MODE_SCATTER, SCATTER_TICKS);
    }
}

static void run_clocks(struct pacman *game)
{
    for (int name = 0; name < GHOST_COUNT; name++)
        run_ghost_clock(game, name);
    keep_blinky_chasing(game);
    if (game->fright == 0 || --game->fright > 0)
        return;
    game->chain = 0;
    for (struct ghost *ghost = game->ghosts; ghost < game->ghosts + GHOST_COUNT; ghost++)
        if (ghost->mode == MODE_FRIGHTENED)
            ghost->mode = ghost->calm;
}

void pacman_step(struct pacman *game, int command)
{
    game->step++;
    move_hero(game, command);
    eat(game);
    if (game->dots_left == 0 || !survive_meetings(game))
        return;
    move_ghosts(game);
    if (survive_meetings(game))
        run_clocks(game);
}

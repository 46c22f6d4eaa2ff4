#include "engine/games/echo/rules.h"

#include <math.h>
#include <stddef.h>

enum {
    PLAYER_SPEED = 100, /* pixels a second */
    HEARD_STEPS = 45,   /* after a ping, for which chasers pursue */
    FULL_CHARGE = FULL_ENERGY * STEPS_A_SECOND,

    FIRST_SCORE = 12000,
    SECOND_PRICE = 22,
    PING_PRICE = 55,
    LEVEL_BONUS = 500,
    LEAST_SCORE = 200,
};

/* Straight to the centre of the best neighbouring cell, and from there cell by cell. */
static void note_walk_to_exit(struct echo *game)
{
    const struct grid *grid = &game->grid;
    int cell = grid_cell_at(grid, game->player);
    for (int way = 0; way < WAYS && game->walks[cell] != NO_WALK; way++) {
        int next = grid_neighbour(grid, cell, way);
        if (game->walks[next] == NO_WALK)
            continue;
        double walk = vector_distance(game->player, grid_centre(grid, next)) +
                      game->walks[next] * grid->cell_size;
        game->nearest = fmin(game->nearest, walk);
    }
}

static void begin_level(struct echo *game, struct stream *stream)
{
    echo_generate(echo_level(game), stream, &game->grid, game->enemies);
    grid_measure_walks(&game->grid, grid_exit(&game->grid), game->walks);
    game->player = grid_centre(&game->grid, grid_start(&game->grid));
    game->charge = FULL_CHARGE;
    game->ping_step = NEVER;
    for (int cell = 0; cell < MAX_CELLS; cell++)
        game->revealed_step[cell] = NEVER;
    game->nearest = INFINITY;
    note_walk_to_exit(game);
}

void echo_init(struct echo *game, int max_seconds, struct stream *stream)
{
    *game = (struct echo){.last_step = max_seconds * STEPS_A_SECOND};
    begin_level(game, stream);
}

static void ping(struct echo *game)
{
    const struct level *level = echo_level(game);
    if (game->charge < level->ping_cost * STEPS_A_SECOND)
        return;
    game->charge -= level->ping_cost * STEPS_A_SECOND;
    game->pings++;
    game->ping_step = game->step;
    game->ping_place = game->player;
    for (int cell = 0; cell < grid_cell_count(&game->grid); cell++)
        if (vector_distance(grid_centre(&game->grid, cell), game->player) <= level->ping_radius)
            game->revealed_step[cell] = game->step;
}

static void move_player(struct echo *game, unsigned words)
{
    int across = (int)(words >> GO_RIGHT & 1) - (int)(words >> GO_LEFT & 1);
    int down = (int)(words >> GO_DOWN & 1) - (int)(words >> GO_UP & 1);
    double stride = (double)PLAYER_SPEED / STEPS_A_SECOND / (across && down ? sqrt(2) : 1);
    grid_slide(&game->grid, &game->player, PLAYER_RADIUS,
               (struct vector){{across * stride, down * stride}});
}

/* A trap is a square, set in from its cell's edges by the player's radius. */
static bool touches_trap(const struct echo *game)
{
    int cell = grid_cell_at(&game->grid, game->player);
    if (game->grid.cells[cell] != CELL_TRAP)
        return false;
    struct vector centre = grid_centre(&game->grid, cell);
    double half = game->grid.cell_size / 2 - PLAYER_RADIUS;
    struct vector closest;
    for (enum axis axis = ACROSS; axis < AXES; axis++)
        closest.along[axis] = fmax(centre.along[axis] - half,
                                   fmin(game->player.along[axis], centre.along[axis] + half));
    return vector_distance(closest, game->player) < PLAYER_RADIUS;
}

static bool touches_enemy(const struct echo *game)
{
    for (int i = 0; i < echo_level(game)->enemies; i++)
        if (vector_distance(game->enemies[i].place, game->player) < PLAYER_RADIUS + ENEMY_RADIUS)
            return true;
    return false;
}

void echo_step(struct echo *game, unsigned words, struct stream *stream)
{
    game->step++;
    if (words >> PING & 1)
        ping(game);
    game->charge += echo_level(game)->recharge;
    if (game->charge > FULL_CHARGE)
        game->charge = FULL_CHARGE;

    move_player(game, words);
    note_walk_to_exit(game);
    const struct vector *heard = game->step - game->ping_step < HEARD_STEPS ? &game->player : NULL;
    for (int i = 0; i < echo_level(game)->enemies; i++)
        enemy_move(&game->enemies[i], &game->grid, heard, stream);

    bool is_out = grid_cell_at(&game->grid, game->player) == grid_exit(&game->grid);
    if (touches_trap(game)) {
        game->ending = TRAPPED;
    } else if (touches_enemy(game)) {
        game->ending = CAUGHT;
    } else if (is_out && game->level == LEVEL_COUNT - 1) {
        game->ending = VICTORY;
    } else if (is_out) {
        game->level++;
        begin_level(game, stream);
    }
    if (game->ending == PLAYING && game->step == game->last_step)
        game->ending = OUT_OF_TIME;
}

int echo_levels_finished(const struct echo *game)
{
    return game->level + (game->ending == VICTORY);
}

int echo_score(const struct echo *game)
{
    int score = FIRST_SCORE - SECOND_PRICE * game->step / STEPS_A_SECOND -
                PING_PRICE * game->pings + LEVEL_BONUS * echo_levels_finished(game);
    return score > LEAST_SCORE ? score : LEAST_SCORE;
}

bool echo_is_revealed(const struct echo *game, int cell)
{
    return game->step - game->revealed_step[cell] < REVEAL_STEPS;
}

bool echo_shows(const struct echo *game, struct vector place)
{
    return game->step - game->ping_step < FLASH_STEPS ||
           echo_is_revealed(game, grid_cell_at(&game->grid, place));
}

/* A wall must not appear on top of the player or an enemy. */
static bool is_occupied(const struct echo *game, int cell)
{
    struct vector centre = grid_centre(&game->grid, cell);
    double reach = game->grid.cell_size / sqrt(2) + PLAYER_RADIUS;
    for (int i = 0; i < echo_level(game)->enemies; i++)
        if (vector_distance(game->enemies[i].place, centre) < reach)
            return true;
    return vector_distance(game->player, centre) < reach;
}

void echo_redraw_secrets(struct echo *game, struct stream *stream)
{
    struct grid other;
    struct enemy others[MAX_ENEMIES];
    echo_generate(echo_level(game), stream, &other, others);
    for (int i = 0; i < echo_level(game)->enemies; i++) {
        if (echo_shows(game, game->enemies[i].place) || echo_shows(game, others[i].place))
            others[i].place = game->enemies[i].place;
        game->enemies[i] = others[i];
    }
    for (int cell = 0; cell < grid_cell_count(&other); cell++)
        if (!echo_is_revealed(game, cell) &&
            (other.cells[cell] == CELL_FLOOR || !is_occupied(game, cell)))
            game->grid.cells[cell] = other.cells[cell];
    grid_measure_walks(&game->grid, grid_exit(&game->grid), game->walks);
}

#include "engine/games/echo/enemies.h"

#include "engine/base/maths.h"

/* In pixels a second. */
static const double SPEEDS[ENEMY_KINDS] = {[WANDER] = 30, [PATROL] = 50, [CHASER] = 10};
static const double PURSUIT_SPEED = 50;

enum {
    HEARING_RANGE = 100,
    SHORTEST_LEG = 1 * STEPS_A_SECOND,
    LONGEST_LEG = 3 * STEPS_A_SECOND,
};

static void turn_at_random(struct enemy *enemy, struct stream *stream)
{
    double angle = stream_between(stream, 0, 2 * MATHS_PI);
    enemy->heading = (struct vector){{maths_cos(angle), maths_sin(angle)}};
    enemy->steps_to_turn = SHORTEST_LEG + stream_below(stream, LONGEST_LEG - SHORTEST_LEG + 1);
}

static struct vector choose_open_way(const struct grid *grid, int cell, struct stream *stream)
{
    int way = stream_below(stream, WAYS);
    for (int i = 0; i < WAYS && grid->cells[grid_neighbour(grid, cell, way)] == CELL_WALL; i++)
        way = (way + 1) % WAYS;
    struct vector heading = {0};
    heading.along[way % 2] = way < 2 ? 1 : -1;
    return heading;
}

struct enemy enemy_create(enum enemy_kind kind, const struct grid *grid, int cell,
                          struct stream *stream)
{
    struct enemy enemy = {.kind = kind, .place = grid_centre(grid, cell)};
    if (kind == PATROL)
        enemy.heading = choose_open_way(grid, cell, stream);
    else
        turn_at_random(&enemy, stream);
    return enemy;
}

static struct vector scaled(struct vector vector, double factor)
{
    return (struct vector){{vector.along[ACROSS] * factor, vector.along[DOWN] * factor}};
}

/* False if a wall held it back. */
static bool advance(struct enemy *enemy, const struct grid *grid, struct vector heading,
                    double speed)
{
    return grid_slide(grid, &enemy->place, ENEMY_RADIUS, scaled(heading, speed / STEPS_A_SECOND));
}

/* It makes straight for the player, and so a wall can keep it off. False if it is out of range. */
static bool pursue(struct enemy *enemy, const struct grid *grid, struct vector player)
{
    double distance = vector_distance(player, enemy->place);
    if (distance > HEARING_RANGE)
        return false;
    struct vector towards = {{player.along[ACROSS] - enemy->place.along[ACROSS],
                              player.along[DOWN] - enemy->place.along[DOWN]}};
    if (distance > 0)
        advance(enemy, grid, scaled(towards, 1 / distance), PURSUIT_SPEED);
    return true;
}

void enemy_move(struct enemy *enemy, const struct grid *grid, const struct vector *heard,
                struct stream *stream)
{
    if (enemy->kind == CHASER && heard && pursue(enemy, grid, *heard))
        return;
    bool is_free = advance(enemy, grid, enemy->heading, SPEEDS[enemy->kind]);
    if (enemy->kind == PATROL && !is_free)
        enemy->heading = scaled(enemy->heading, -1);
    else if (enemy->kind != PATROL && --enemy->steps_to_turn == 0)
        turn_at_random(enemy, stream);
}

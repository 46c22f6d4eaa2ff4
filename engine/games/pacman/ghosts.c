#include "engine/games/pacman/ghosts.h"

#include <limits.h>

enum { PINKY_LEAD = 4, INKY_LEAD = 2, CLYDE_SHYNESS = 8 };

static struct spot spot_of(const struct pacman *game, int tile)
{
    return (struct spot){game->maze->tiles[tile].x, game->maze->tiles[tile].y};
}

static int distance_squared(struct spot a, struct spot b)
{
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static struct spot ahead_of_hero(const struct pacman *game, int tiles)
{
    struct spot hero = spot_of(game, game->hero.tile);
    struct spot step = direction_offset(game->hero.heading);
    if (game->variant.arcade && game->hero.heading == UP)
        step.x = -1; /* the original's overflow */
    return (struct spot){hero.x + tiles * step.x, hero.y + tiles * step.y};
}

static struct spot corner_of(const struct pacman *game, enum ghost_name name)
{
    bool is_right = name == BLINKY || name == INKY;
    bool is_low = name == INKY || name == CLYDE;
    return (struct spot){is_right ? game->maze->width - 1 : 0, is_low ? game->maze->height - 1 : 0};
}

static struct spot chase_target(const struct pacman *game, enum ghost_name name)
{
    struct spot hero = spot_of(game, game->hero.tile);
    if (name == PINKY)
        return ahead_of_hero(game, PINKY_LEAD);
    if (name == INKY) {
        struct spot pivot = ahead_of_hero(game, INKY_LEAD);
        struct spot blinky = spot_of(game, game->ghosts[BLINKY].figure.tile);
        return (struct spot){2 * pivot.x - blinky.x, 2 * pivot.y - blinky.y};
    }
    if (name == CLYDE && distance_squared(spot_of(game, game->ghosts[CLYDE].figure.tile), hero) <=
                             CLYDE_SHYNESS * CLYDE_SHYNESS)
        return corner_of(game, CLYDE);
    return hero;
}

/* One row of the table in the rules: where a ghost may go, and what it counts as best. */
struct plan {
    unsigned grounds;
    enum { BY_WALK, BY_NEARNESS, BY_FARNESS } measure;
    enum ghost_name walk_to; /* whose start */
    struct spot target;
};

static struct plan plan_walk(const struct pacman *game, enum ghost_name start)
{
    return (struct plan){GROUND_OPEN, BY_WALK, start,
                         spot_of(game, game->maze->ghost_starts[start])};
}

static struct plan plan_of(const struct pacman *game, enum ghost_name name)
{
    const struct ghost *ghost = &game->ghosts[name];
    if (ghost->mode == MODE_EATEN)
        return plan_walk(game, name);
    if (ghost->mode == MODE_HOME)
        return (struct plan){GROUND_FLOOR, BY_NEARNESS,
                             .target = spot_of(game, game->maze->ghost_starts[name])};
    if (game->maze->tiles[ghost->figure.tile].ground != GROUND_CORRIDOR)
        return plan_walk(game, BLINKY);
    if (ghost->mode == MODE_FRIGHTENED)
        return (struct plan){GROUND_CORRIDOR, BY_FARNESS, .target = spot_of(game, game->hero.tile)};
    struct spot target =
        ghost->mode == MODE_SCATTER ? corner_of(game, name) : chase_target(game, name);
    return (struct plan){GROUND_CORRIDOR, BY_NEARNESS, .target = target};
}

struct spot ghost_target(const struct pacman *game, enum ghost_name name)
{
    return plan_of(game, name).target;
}

static int cost_of(const struct plan *plan, const struct tile *tile)
{
    if (plan->measure == BY_WALK)
        return tile->steps_to_start[plan->walk_to];
    int distance = distance_squared((struct spot){tile->x, tile->y}, plan->target);
    return plan->measure == BY_FARNESS ? -distance : distance;
}

int ghost_choose(const struct pacman *game, enum ghost_name name)
{
    const struct ghost *ghost = &game->ghosts[name];
    const struct tile *here = &game->maze->tiles[ghost->figure.tile];
    bool is_up_barred = game->variant.arcade && here->symbol == '^' &&
                        (ghost->mode == MODE_SCATTER || ghost->mode == MODE_CHASE);

    /* Between junctions there is one way on, and no need of a plan. */
    unsigned onward = here->corridors & ~(1U << direction_opposite(ghost->figure.heading));
    if (here->ground == GROUND_CORRIDOR && ghost->mode != MODE_HOME && ghost->mode != MODE_EATEN &&
        !is_up_barred && onward != 0 && (onward & (onward - 1)) == 0)
        return __builtin_ctz(onward);

    struct plan plan = plan_of(game, name);
    int best = NO_COMMAND;
    int least = INT_MAX;
    for (enum direction direction = is_up_barred ? LEFT : UP; direction < DIRECTION_COUNT;
         direction++) {
        const struct tile *next = &game->maze->tiles[here->neighbours[direction]];
        if (!(next->ground & plan.grounds))
            continue;
        /* Turning back is worse than anything but standing still. */
        int cost = direction == direction_opposite(ghost->figure.heading) ? INT_MAX - 1
                                                                          : cost_of(&plan, next);
        if (cost < least) {
            least = cost;
            best = (int)direction;
        }
    }
    return best;
}

/* The three kinds of enemy, and how each moves. */
#pragma once

#include "engine/base/stream.h"
#include "engine/games/echo/grid.h"

enum enemy_kind { WANDER, PATROL, CHASER, ENEMY_KINDS };
enum { MAX_ENEMIES = 6, ENEMY_RADIUS = 4 };

struct enemy {
    enum enemy_kind kind;
    struct vector place;
    struct vector heading; /* of length 1 */
    int steps_to_turn;     /* not for a patrol */
};

/* An enemy at the centre of a floor cell. A patrol takes an axis along which there is room. */
struct enemy enemy_create(enum enemy_kind kind, const struct grid *grid, int cell,
                          struct stream *stream);

/* Plays one step. `heard` is the player's place if it has pinged lately, and otherwise NULL. */
void enemy_move(struct enemy *enemy, const struct grid *grid, const struct vector *heard,
                struct stream *stream);

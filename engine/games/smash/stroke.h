/* The line that a player draws: how an action holds it, and how much of it a level allows. */
#pragma once

#include "engine/game/game.h"
#include "engine/games/smash/level.h"

#define STROKE_RADIUS 0.12 /* half its thickness */
#define STROKE_SPACING 0.1 /* a point nearer than this to the last is dropped */

enum { STROKE_MAX_POINTS = 128, STROKE_ACTION_SIZE = 1 + 4 * STROKE_MAX_POINTS };

struct stroke {
    int count;
    cpVect points[STROKE_MAX_POINTS];
};

void stroke_add(struct stroke *stroke, cpVect point);
double stroke_length(const struct stroke *stroke);

/* The game's `encode` and `decode`. */
const char *stroke_encode(const struct orders *orders, struct action *action);
void stroke_decode(const struct action *action, struct orders *orders);

struct stroke stroke_of_action(const struct action *action);

/* Fills in what can be drawn of `asked`. Returns NULL, or static text that says why none can. */
const char *stroke_fit(const struct stroke *asked, const struct level *level, struct stroke *drawn);

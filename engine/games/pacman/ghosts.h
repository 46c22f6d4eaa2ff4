/* How each ghost chooses its way. */
#pragma once

#include "engine/games/pacman/rules.h"

/* What it is making for; or if it is frightened and in a corridor, fleeing from. */
struct spot ghost_target(const struct pacman *game, enum ghost_name name);

/* A direction, or NO_COMMAND if it has nowhere to go. */
int ghost_choose(const struct pacman *game, enum ghost_name name);

/* A host's game, made in this process. */
#pragma once

#include "engine/game/game.h"

/* It takes any action, keeps it, shows it and draws it. */
const struct game *own_game_sample(void);

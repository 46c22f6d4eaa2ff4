/* Every game that this program knows. */
#pragma once

#include "engine/game/game.h"

enum { REGISTRY_MAX_GAMES = 16 };

size_t registry_count(void);
const struct game *registry_game(size_t index);
size_t registry_index(const struct game *game);

/* The error lists the known games. */
const struct game *registry_find(const char *name, struct error *error);

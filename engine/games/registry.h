/* Every game that this program knows, in the order of registry.txt. */
#pragma once

#include "engine/game/game.h"

enum { REGISTRY_MAX_GAMES = 16 };

/* The generated table. Use the functions below. */
extern const struct game *const registered_games[];
extern const size_t registered_game_count;

size_t registry_count(void);
const struct game *registry_game(size_t index);
size_t registry_index(const struct game *game);

/* The error lists the known games. */
const struct game *registry_find(const char *name, struct error *error);

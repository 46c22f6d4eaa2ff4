/*
 * Every game that this process knows by name: those of registry.txt, in its order, and then hosts'
 * own games and seasons as they are enrolled. A name keeps its index while the process lasts.
 */
#pragma once

#include "engine/game/game.h"

enum { REGISTRY_MAX_GAMES = 128 };

/* The generated table. Use the functions below. */
extern const struct game *const registered_games[];
extern const size_t registered_game_count;

size_t registry_count(void);
const struct game *registry_game(size_t index);

/* Any version of a host's game has the index of its name. */
size_t registry_index(const struct game *game);

/* The error lists the known games. */
const struct game *registry_find(const char *name, struct error *error);

bool registry_is_built_in(const char *name);

/* Makes this the version that its name finds. Only one thread may, but any may be looking. */
bool registry_enrol(const struct game *game, struct error *error);

/* A built-in game under another name. It lasts as long as the process, and is not yet enrolled. */
const struct game *registry_season(const char *name, const struct game *original);

/* Refuses to take a name that has had bots and results as `was` for another game altogether. */
bool registry_check_same_kind(const struct game *was, const struct game *game, struct error *error);

static inline bool registry_same_game(const struct game *a, const struct game *b)
{
    return a == b || (a && b && strcmp(a->name, b->name) == 0);
}

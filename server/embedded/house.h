/* The house bots: every .lua file under bots/GAME/, compiled into the program, or those of a host's
 * game. */
#pragma once

#include "engine/game/game.h"
#include "server/embedded/assets.h"

/* What is in a folder of this name is settings for authors' editors, and no bot. */
#define HOUSE_EDITOR_FOLDER "/editor/"

/* Walks a game's house bots. Start with NULL; it ends with NULL. */
const struct asset *house_next(const struct game *game, const struct asset *previous);

/* By name, in any case. The error lists the house bots. */
const struct asset *house_find(const struct game *game, const char *name, struct error *error);

/* NULL if the game has none. */
const struct asset *house_starter(const struct game *game);

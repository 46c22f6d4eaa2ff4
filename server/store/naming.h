/* Keeps a new name of a bot or an account from passing for one that is in use. */
#pragma once

#include "engine/base/names.h"
#include "engine/game/game.h"

struct db;

/* Against the bots of `game`, or if that is NULL the accounts. The error is "name_taken". */
bool naming_check(struct db *db, const struct game *game, const struct name *name,
                  struct error *error);

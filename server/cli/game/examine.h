/* Tries a host's game with many kinds of bot, and prints what it finds. */
#pragma once

#include "engine/match/setting.h"

struct examining {
    const char *seed; /* or NULL */
    bool is_confined, as_json;
};

/* False if the game has errors. `path` is its file. */
bool examine_game(const struct setting *setting, const char *path, const struct examining *how,
                  struct error *error);

/* Plays one ordinary match, and prints nothing. False if the game fails in it. */
bool examine_briefly(const struct setting *setting, const char *path, bool is_confined,
                     struct error *error);

/* The configuration's `games`, and `limits`. */
#pragma once

#include "server/config/keys.h"

extern const struct key game_keys[]; /* of a struct game_config */

key_reader game_keys_read_games;  /* into a struct config */
key_reader game_keys_read_limits; /* into a struct limits */

/* Of a season or a host's game. It goes into addresses, where the site's pages have names too. */
bool game_keys_check_name(const char *name, struct error *error);

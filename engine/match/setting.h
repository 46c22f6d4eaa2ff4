/* Everything that decides a match, apart from its bots and its seed. */
#pragma once

#include "engine/game/rules.h"
#include "engine/match/bot_limits.h"

struct setting {
    struct rules rules;
    struct limits limits;
};

/* The game's default options and limits. */
void setting_init(struct setting *setting, const struct game *game);
void setting_copy(struct setting *copy, const struct setting *setting);
void setting_finish(struct setting *setting);

/*
 * What each bot gets. A game's largest table shares the memory, log and drawings that two bots may
 * have, and any other has the same, so that a bot that passes its trial fits at every table.
 */
struct limits setting_limits(const struct setting *setting);

/* Equal settings give equal bytes. */
void setting_encode(const struct setting *setting, struct buffer *out);

/* The caller finishes `setting`, whether or not this succeeds. */
bool setting_decode(struct setting *setting, struct wire *in, struct error *error);

/* Names the sandbox, Lua and maths that run bots here. Others may play a bot differently. */
const char *setting_engine(void);

/* The same, and then the game's own library, if it has one. */
struct engine_name {
    char text[192];
} setting_game_engine(const struct game *game);

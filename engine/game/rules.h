/* Setting, checking and carrying a game's rule options. */
#pragma once

#include "engine/base/wire.h"
#include "engine/game/game.h"

enum { RULES_MAX_NAME = 64, RULES_MAX_DOCUMENT = 256 * 1024 };

/* The game's current version, with every option at its preset. */
void rules_init(struct rules *rules, const struct game *game);
void rules_finish(struct rules *rules);

/* The option of this name. The error lists the known ones. */
const struct game_option *rules_find_option(const struct game *game, const char *name,
                                            struct error *error);

/* The index of `text` among the option's choices, or -1. */
int rules_find_choice(const struct game_option *option, const char *text);

/* Never reads a file: a document is given by its content. On failure nothing changes. */
bool rules_set(struct rules *rules, const char *name, const char *value, struct error *error);

bool rules_accepts(const struct game_option *option, const char *text);

/* Equal options give equal bytes. They are read into rules that are of the same game already. */
void rules_encode_options(const struct rules *rules, struct buffer *out);
bool rules_decode_options(struct rules *rules, struct wire *in, struct error *error);

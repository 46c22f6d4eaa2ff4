/* The command that plays a match again. */
#pragma once

#include "engine/match/setting.h"

#include <jansson.h>

/* What names the empty source that plays for a benched bot. */
#define REPEAT_STAND_IN "/dev/null"

/* Appends a space and the word, as a shell reads it. */
void repeat_append_word(struct buffer *command, const char *word);

/* Appends the command up to its seed. `game` and `bots`, one for each seat, are its operands. */
void repeat_begin(struct buffer *command, const char *game, const char *const bots[], int seats,
                  const char *seed);

/* Appends each rule and limit that is not the game's default. */
void repeat_append_flags(struct buffer *command, const struct setting *setting);

/* Both of those, as a JSON string. */
json_t *repeat_match(const struct setting *setting, const char *game, const char *const bots[],
                     const char *seed);

/* A knock-out's ties, as a board's `bracket` has them. */
#pragma once

#include "engine/ranking/bracket.h"

#include <jansson.h>

/* Gives the id of the bout's match. */
typedef json_t *bout_namer(const void *context, const struct bout *bout);

/* Of one that is decided. It tells nothing that depends on a tie after the first `shown`. */
json_t *ties_describe(const struct bracket *bracket, size_t shown, bout_namer *name,
                      const void *context);

/* One of those, for a table: its bots with their seeds and wins, and who goes on. Free both. */
struct tie_words {
    char *bots, *through;
} ties_put_in_words(const json_t *tie);

/* A knock-out's ties, as a board's `bracket` has them. */
#pragma once

#include "engine/ranking/bracket.h"

#include <jansson.h>

/* Gives the id of the bout's match. */
typedef json_t *bout_namer(const void *context, const struct bout *bout);

/* Of one that is decided. It tells nothing that depends on a tie after the first `shown`. */
json_t *ties_describe(const struct bracket *bracket, size_t shown, bout_namer *name,
                      const void *context);

/* The files compiled into the program: house bots, the site, its libraries and the manual. */
#pragma once

#include "engine/base/asset.h"

/* In order of path. Written by scripts/embed. */
extern const struct asset assets[];
extern const size_t asset_count;

/* NULL if there is none. */
__attribute__((format(printf, 1, 2))) const struct asset *asset_find(const char *format, ...);

/* One copy of each source that running events need, however many of them need it. */
#pragma once

#include "engine/match/source.h"
#include "server/util/list.h"

/* All zero is an empty cache. */
struct source_cache {
    struct list buckets[UINT8_MAX + 1]; /* by the first byte of the hash */
};

/* An empty source that belongs to no source cache yet. Any thread may make and fill one. */
struct source *source_cache_create_source(void);

/* Takes over `source`, and returns the source cache's copy of the same text. */
const struct source *source_cache_share(struct source_cache *cache, const struct source *source);

/* For a source that was created or shared. Takes NULL. */
void source_cache_release(struct source_cache *cache, const struct source *source);

/*
 * One copy of each source that running events need, however many of them need it. A large one is
 * kept in a nameless file, and is in memory only while it is played. Any thread may call these.
 */
#pragma once

#include "engine/source/source.h"
#include "server/util/list.h"

#include <pthread.h>

struct db;

struct source_cache {
    const char *folder; /* for those files. It must outlive the cache */
    pthread_mutex_t lock;
    struct list buckets[UINT8_MAX + 1]; /* by the first byte of the hash */
};

#define SOURCE_CACHE_IN(path)                                                                      \
    {                                                                                              \
        .folder = (path), .lock = PTHREAD_MUTEX_INITIALIZER                                        \
    }

/* Fails with NULL. */
const struct source *source_cache_hold(struct source_cache *cache, struct db *db, int64_t source_id,
                                       struct error *error);

/* Takes NULL. */
void source_cache_release(struct source_cache *cache, const struct source *source);

/* Says that a run is over, so that its source's memory can be given back until the next. */
void source_cache_rest(const struct source *source);

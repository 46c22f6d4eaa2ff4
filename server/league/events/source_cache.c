#include "server/league/events/source_cache.h"

#include <stdlib.h>
#include <string.h>

struct cached {
    struct link link;
    size_t users; /* 0 until it is in the cache */
    struct source source;
};

struct source *source_cache_create_source(void)
{
    struct cached *cached = memory_zeroed(1, sizeof *cached);
    return &cached->source;
}

const struct source *source_cache_share(struct source_cache *cache, const struct source *source)
{
    struct list *bucket = &cache->buckets[source->hash.bytes[0]];
    LIST_EACH (struct cached, known, bucket) {
        if (memcmp(&known->source.hash, &source->hash, sizeof source->hash) == 0) {
            source_cache_release(cache, source);
            known->users++;
            return &known->source;
        }
    }
    struct cached *cached = CONTAINER_OF(source, struct cached, source);
    cached->users = 1;
    list_append(bucket, &cached->link);
    return source;
}

void source_cache_release(struct source_cache *cache, const struct source *source)
{
    if (!source)
        return;
    struct cached *cached = CONTAINER_OF(source, struct cached, source);
    if (cached->users > 1) {
        cached->users--;
        return;
    }
    if (cached->users == 1)
        list_remove(&cache->buckets[source->hash.bytes[0]], &cached->link);
    source_finish(&cached->source);
    free(cached);
}

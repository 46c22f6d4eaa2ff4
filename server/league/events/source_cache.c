#include "server/league/events/source_cache.h"

#include "server/store/db.h"
#include "server/store/entries.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGE = 64 << 10 };

struct cached {
    struct link link;
    size_t users;
    struct source source;
};

static bool is_large(const struct source *source)
{
    return source->text.size > LARGE;
}

/* Replaces the text with a mapping of it, whose pages the kernel can drop and read again. */
static bool move_to_file(struct buffer *text, const char *folder, struct error *error)
{
    char *path = string_format("%s/source.XXXXXX", folder);
    int file = mkostemp(path, O_CLOEXEC);
    size_t size = text->size;
    errno = file < 0 ? errno : ENOSPC; /* which a short write does not say */
    void *mapping =
        file >= 0 && unlink(path) == 0 && write(file, text->data, size + 1) > (ssize_t)size
            ? mmap(NULL, size + 1, PROT_READ, MAP_SHARED, file, 0)
            : MAP_FAILED;
    bool is_moved =
        mapping != MAP_FAILED || FAIL(error, "cannot write in %s: %s", folder, strerror(errno));
    buffer_finish(text);
    if (is_moved)
        *text = (struct buffer){mapping, size};
    if (file >= 0)
        close(file);
    free(path);
    return is_moved;
}

static void destroy(struct cached *cached)
{
    if (is_large(&cached->source))
        munmap(cached->source.text.data, cached->source.text.size + 1);
    else
        source_finish(&cached->source);
    free(cached);
}

/* Holds the cache's source of this hash. If there is none it adds `fresh`, unless that is NULL. */
static struct cached *share(struct source_cache *cache, const struct digest *hash,
                            struct cached *fresh)
{
    struct list *bucket = &cache->buckets[hash->bytes[0]];
    pthread_mutex_lock(&cache->lock);
    struct cached *known = LIST_FIRST(bucket, struct cached);
    while (known && !digest_equal(&known->source.hash, hash))
        known = LIST_MEMBER(known->link.next, struct cached);
    if (!known && fresh)
        list_append(bucket, &(known = fresh)->link);
    if (known)
        known->users++;
    pthread_mutex_unlock(&cache->lock);
    return known;
}

const struct source *source_cache_hold(struct source_cache *cache, struct db *db, int64_t source_id,
                                       struct error *error)
{
    struct source key;
    entries_read_hash(db, source_id, &key);
    source_finish(&key);
    struct cached *known = share(cache, &key.hash, NULL);
    if (known)
        return &known->source;
    struct cached *fresh = memory_zeroed(1, sizeof *fresh);
    entries_read_played(db, source_id, &fresh->source);
    if (db->has_failed) {
        *error = db->error;
        source_finish(&fresh->source);
    } else if (!is_large(&fresh->source) ||
               move_to_file(&fresh->source.text, cache->folder, error)) {
        known = share(cache, &fresh->source.hash, fresh);
    }
    if (known != fresh)
        destroy(fresh);
    return known ? &known->source : NULL;
}

void source_cache_release(struct source_cache *cache, const struct source *source)
{
    if (!source)
        return;
    struct cached *cached = CONTAINER_OF(source, struct cached, source);
    pthread_mutex_lock(&cache->lock);
    bool is_unused = --cached->users == 0;
    if (is_unused)
        list_remove(&cache->buckets[source->hash.bytes[0]], &cached->link);
    pthread_mutex_unlock(&cache->lock);
    if (is_unused)
        destroy(cached);
}

void source_cache_rest(const struct source *source)
{
    if (source && is_large(source))
        madvise(source->text.data, source->text.size, MADV_DONTNEED);
}

#include "server/league/shelf.h"

#include <stdlib.h>
#include <string.h>

struct shelved {
    struct link link;
    size_t users; /* 0 until it is on the shelf */
    struct source source;
};

struct source *shelf_source_create(void)
{
    struct shelved *shelved = memory_zeroed(1, sizeof *shelved);
    return &shelved->source;
}

const struct source *shelf_share(struct list *shelf, const struct source *source)
{
    LIST_EACH (struct shelved, known, shelf) {
        if (memcmp(&known->source.hash, &source->hash, sizeof source->hash) == 0) {
            shelf_release(shelf, source);
            known->users++;
            return &known->source;
        }
    }
    struct shelved *shelved = CONTAINER_OF(source, struct shelved, source);
    shelved->users = 1;
    list_append(shelf, &shelved->link);
    return source;
}

void shelf_release(struct list *shelf, const struct source *source)
{
    if (!source)
        return;
    struct shelved *shelved = CONTAINER_OF(source, struct shelved, source);
    if (shelved->users > 1) {
        shelved->users--;
        return;
    }
    if (shelved->users == 1)
        list_remove(shelf, &shelved->link);
    source_finish(&shelved->source);
    free(shelved);
}

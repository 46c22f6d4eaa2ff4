#include "server/pool/remote/catalogue.h"

#include "server/util/loop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_SECONDS = 3600, KEPT_BYTES = 64 << 20 };

/* The list is in order of use, and a round robin keeps coming back to the same few. */
struct known *catalogue_look_up(struct list *catalogue, const struct digest *hash)
{
    struct known *known = LIST_MEMBER(catalogue->last, struct known);
    while (known && memcmp(&known->hash, hash, sizeof *hash) != 0)
        known = LIST_MEMBER(known->link.previous, struct known);
    if (known)
        list_remove(catalogue, &known->link);
    else
        known = memory_zeroed(1, sizeof *known);
    known->hash = *hash;
    known->used_at = loop_seconds();
    list_append(catalogue, &known->link);
    return known;
}

static void drop_before(struct list *catalogue, double moment)
{
    size_t bytes = 0;
    LIST_EACH (struct known, known, catalogue)
        bytes += known->text.size;
    LIST_EACH (struct known, known, catalogue) {
        if (known->used_at >= moment && bytes <= KEPT_BYTES)
            break;
        bytes -= known->text.size;
        list_remove(catalogue, &known->link);
        buffer_finish(&known->text);
        free(known);
    }
}

void catalogue_prune(struct list *catalogue)
{
    drop_before(catalogue, loop_seconds() - KEPT_SECONDS);
}

void catalogue_finish(struct list *catalogue)
{
    drop_before(catalogue, INFINITY);
}

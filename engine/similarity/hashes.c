#include "engine/similarity/hashes.h"

#include "engine/base/memory.h"

#include <stdlib.h>

/* Set in each stored hash, so that an empty slot is 0. */
#define IN_USE (UINT64_C(1) << 63)

enum { FIRST_CAPACITY = 256 };

void hash_set_finish(struct hash_set *set)
{
    free(set->slots);
    *set = (struct hash_set){0};
}

/* Where the hash is, or would go. */
static uint64_t *find_slot(const struct hash_set *set, uint64_t hash)
{
    size_t mask = set->capacity - 1;
    size_t at = hash & mask;
    while (set->slots[at] && set->slots[at] != (hash | IN_USE))
        at = (at + 1) & mask;
    return &set->slots[at];
}

static void grow(struct hash_set *set)
{
    struct hash_set old = *set;
    set->capacity = old.capacity ? 2 * old.capacity : FIRST_CAPACITY;
    set->slots = memory_zeroed(set->capacity, sizeof *set->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i])
            *find_slot(set, old.slots[i]) = old.slots[i];
    free(old.slots);
}

bool hash_set_add(struct hash_set *set, uint64_t hash)
{
    if (2 * set->count >= set->capacity)
        grow(set);
    uint64_t *slot = find_slot(set, hash);
    if (*slot)
        return false;
    *slot = hash | IN_USE;
    set->count++;
    return true;
}

bool hash_set_has(const struct hash_set *set, uint64_t hash)
{
    return set->count > 0 && *find_slot(set, hash) != 0;
}

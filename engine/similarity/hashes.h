/* Quick 64-bit hashes, and sets of them. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* The hash of a sequence, from that of its start and its next value. Any bits of it may be used. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 32;
}

/* All zero is an empty set. */
struct hash_set {
    uint64_t *slots;
    size_t count, capacity;
};

void hash_set_finish(struct hash_set *set);

/* False if it was there already. */
bool hash_set_add(struct hash_set *set, uint64_t hash);
bool hash_set_has(const struct hash_set *set, uint64_t hash);

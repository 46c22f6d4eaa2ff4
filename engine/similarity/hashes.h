/* Sets of 64-bit hashes. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* All zero is an empty set. */
struct hash_set {
    uint64_t *slots;
    size_t count, capacity;
};

void hash_set_finish(struct hash_set *set);

/* False if it was there already. */
bool hash_set_add(struct hash_set *set, uint64_t hash);
bool hash_set_has(const struct hash_set *set, uint64_t hash);

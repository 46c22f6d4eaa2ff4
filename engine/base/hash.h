/* A quick 64-bit hash, for tables. It is no defence against an adversary: see digest.h for that. */
#pragma once

#include <stdint.h>

/* The hash of a sequence, from that of its start and its next value. Any bits of it may be used. */
static inline uint64_t hash_add(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9e3779b97f4a7c15) + 1;
    return hash ^ hash >> 32;
}

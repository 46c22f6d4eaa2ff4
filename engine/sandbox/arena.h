/*
 * The memory of one bot. It starts a fixed way past a multiple of 4 GiB and is laid out afresh for
 * each match, so the low 32 bits of every address, which Lua hashes, are the same in every process.
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <stddef.h>

#define ARENA_SPAN ((size_t)1 << 32)

enum {
    ARENA_GRAIN = 16,
    ARENA_LARGEST_SMALL = 512,
    ARENA_BINS = 33,
};

struct arena {
    char *base;
    size_t capacity; /* bytes that may be used */
    size_t touched;  /* bytes that have been */

    /* Large blocks carry a header, and merge with free neighbours. */
    struct block *top;
    struct block *bins[ARENA_BINS];

    /* Small ones are cut from a large one, a slab, and reused at the same size. */
    struct slab *slabs; /* by where they start, in steps of their size */
    char *slab, *slab_end;
    void *spares[ARENA_LARGEST_SMALL / ARENA_GRAIN + 1];
};

/*
 * Reserves the addresses. Arenas that take turns should differ in `place`, from 0 to 255, since
 * addresses with the same low bits push each other out of the processor's cache.
 */
bool arena_init(struct arena *arena, int place, struct error *error);
void arena_finish(struct arena *arena);

/* Wipes everything, and allows about `capacity` bytes from now on. */
void arena_reset(struct arena *arena, size_t capacity);

/* Replaces `image` with all that is in the arena, which can then be put back as it was. */
void arena_save(const struct arena *arena, struct buffer *image);
void arena_restore(struct arena *arena, const struct buffer *image);

/* Like realloc, but told the old size, as Lua's allocators are. NULL when full or freeing. */
void *arena_resize(struct arena *arena, void *memory, size_t old_size, size_t new_size);

#include "engine/sandbox/arena.h"

#include "engine/base/memory.h"

#include <errno.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* Under AddressSanitizer, all but the bytes handed out is poisoned, as it would be by malloc. */
#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>
#define BOOKKEEPING __attribute__((no_sanitize_address))
#else
#define ASAN_POISON_MEMORY_REGION(memory, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(memory, size) ((void)0)
#define BOOKKEEPING
#endif

enum {
    SLAB_SIZE = 16 << 10,
    PAGE_MULTIPLE = 64 << 10,
    PLACE_DISTANCE = 512 << 10,
    KEPT_RESIDENT = 1 << 20, /* wiping this much by hand is cheaper than faulting it in again */
};

struct block {
    uint32_t size; /* with the header */
    uint32_t size_before;
    bool is_free;
    _Alignas(ARENA_GRAIN) struct block *next; /* the payload starts here */
    struct block **link_to_this;
};

struct slab {
    char *start;
    size_t spare; /* bytes, counted only while reclaiming */
};

#define HEADER_SIZE offsetof(struct block, next)

static size_t round_up(size_t size, size_t multiple)
{
    return (size + multiple - 1) / multiple * multiple;
}

bool arena_init(struct arena *arena, int place, struct error *error)
{
    *arena = (struct arena){0};
    char *area =
        mmap(NULL, 2 * ARENA_SPAN, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (area == MAP_FAILED)
        return FAIL(error, "cannot reserve addresses for a bot (is ulimit -v set?): %s",
                    strerror(errno));
    size_t lead = ((size_t)place * PLACE_DISTANCE - (uintptr_t)area) % ARENA_SPAN;
    arena->base = area + lead;
    if (lead > 0)
        munmap(area, lead);
    munmap(arena->base + ARENA_SPAN, ARENA_SPAN - lead);
    return true;
}

void arena_finish(struct arena *arena)
{
    if (arena->base) {
        ASAN_UNPOISON_MEMORY_REGION(arena->base, arena->touched);
        munmap(arena->base, ARENA_SPAN);
    }
    free(arena->slabs);
    *arena = (struct arena){0};
}

static size_t slab_bytes(const struct arena *arena)
{
    return arena->touched / SLAB_SIZE * sizeof *arena->slabs;
}

/* Zeroes all that has been used. */
static void wipe(struct arena *arena)
{
    ASAN_UNPOISON_MEMORY_REGION(arena->base, arena->touched);
    if (arena->touched > KEPT_RESIDENT)
        madvise(arena->base + KEPT_RESIDENT, arena->touched - KEPT_RESIDENT, MADV_DONTNEED);
    memset(arena->base, 0, arena->touched < KEPT_RESIDENT ? arena->touched : KEPT_RESIDENT);
    if (arena->slabs)
        memset(arena->slabs, 0, slab_bytes(arena));
}

void arena_reset(struct arena *arena, size_t capacity)
{
    capacity = round_up(capacity, PAGE_MULTIPLE);
    REQUIRE(capacity < ARENA_SPAN);
    wipe(arena);
    if (capacity != arena->capacity) {
        mprotect(arena->base, arena->capacity, PROT_NONE);
        int status = mprotect(arena->base, capacity, PROT_READ | PROT_WRITE);
        REQUIRE(status == 0);
        free(arena->slabs);
        arena->slabs = memory_zeroed(capacity / SLAB_SIZE, sizeof *arena->slabs);
    }
    *arena = (struct arena){
        .base = arena->base,
        .capacity = capacity,
        .top = (struct block *)arena->base,
        .slabs = arena->slabs,
    };
}

void arena_save(const struct arena *arena, struct buffer *image)
{
    ASAN_UNPOISON_MEMORY_REGION(arena->base, arena->touched);
    buffer_truncate(image, 0);
    buffer_append(image, arena, sizeof *arena);
    buffer_append(image, arena->base, arena->touched);
    buffer_append(image, arena->slabs, slab_bytes(arena));
}

void arena_restore(struct arena *arena, const struct buffer *image)
{
    struct arena saved;
    memcpy(&saved, image->data, sizeof saved);
    REQUIRE(saved.slabs && saved.slabs == arena->slabs && saved.capacity == arena->capacity);
    wipe(arena);
    *arena = saved;
    memcpy(arena->base, image->data + sizeof saved, arena->touched);
    memcpy(arena->slabs, image->data + sizeof saved + arena->touched, slab_bytes(arena));
}

static struct block *block_at(struct block *block, ptrdiff_t offset)
{
    return (struct block *)((char *)block + offset);
}

static size_t bin_for(size_t size)
{
    return (size_t)(63 - __builtin_clzll(size));
}

BOOKKEEPING static void set_size(struct block *block, size_t size)
{
    block->size = (uint32_t)size;
    block_at(block, (ptrdiff_t)size)->size_before = (uint32_t)size;
}

BOOKKEEPING static void add_to_bin(struct arena *arena, struct block *block)
{
    struct block **bin = &arena->bins[bin_for(block->size)];
    block->is_free = true;
    block->next = *bin;
    block->link_to_this = bin;
    if (block->next)
        block->next->link_to_this = &block->next;
    *bin = block;
}

BOOKKEEPING static void remove_from_bin(struct block *block)
{
    block->is_free = false;
    *block->link_to_this = block->next;
    if (block->next)
        block->next->link_to_this = block->link_to_this;
}

BOOKKEEPING static void *take_from_top(struct arena *arena, size_t size)
{
    struct block *block = arena->top;
    size_t end = (size_t)((char *)block - arena->base) + size + HEADER_SIZE;
    if (end > arena->capacity)
        return NULL;
    if (end > arena->touched) {
        ASAN_POISON_MEMORY_REGION(arena->base + arena->touched, end - arena->touched);
        arena->touched = end;
    }
    block->is_free = false;
    set_size(block, size);
    arena->top = block_at(block, (ptrdiff_t)size);
    return &block->next;
}

BOOKKEEPING static void *take_large(struct arena *arena, size_t wanted)
{
    if (wanted > arena->capacity)
        return NULL;
    size_t size = round_up(wanted, ARENA_GRAIN) + HEADER_SIZE;
    for (size_t bin = bin_for(size); bin < ARENA_BINS; bin++) {
        struct block *block = arena->bins[bin];
        if (!block || block->size < size)
            continue;
        remove_from_bin(block);
        size_t spare = block->size - size;
        if (spare > ARENA_LARGEST_SMALL) {
            set_size(block, size);
            set_size(block_at(block, (ptrdiff_t)size), spare);
            add_to_bin(arena, block_at(block, (ptrdiff_t)size));
        }
        return &block->next;
    }
    return take_from_top(arena, size);
}

BOOKKEEPING static void release_large(struct arena *arena, void *memory)
{
    struct block *block = CONTAINER_OF(memory, struct block, next);
    struct block *after = block_at(block, block->size);
    struct block *before = block_at(block, -(ptrdiff_t)block->size_before);
    if (before != block && before->is_free) {
        remove_from_bin(before);
        block = before;
    }
    if (after == arena->top) {
        arena->top = block;
        return;
    }
    if (after->is_free) {
        remove_from_bin(after);
        after = block_at(after, after->size);
    }
    set_size(block, (size_t)((char *)after - (char *)block));
    add_to_bin(arena, block);
}

static size_t small_class(size_t size)
{
    return (size + ARENA_GRAIN - 1) / ARENA_GRAIN;
}

BOOKKEEPING static void release_small(struct arena *arena, void *memory, size_t size)
{
    void **spares = &arena->spares[small_class(size)];
    *(void **)memory = *spares;
    *spares = memory;
}

static struct slab *slab_near(struct arena *arena, const char *memory)
{
    return &arena->slabs[(memory - arena->base) / SLAB_SIZE];
}

static struct slab *slab_holding(struct arena *arena, const char *memory)
{
    struct slab *slab = slab_near(arena, memory);
    return slab->start && slab->start <= memory ? slab : slab - 1;
}

/* Frees the slabs that hold only spares, or sizes that a bot has outgrown would fill the arena. */
BOOKKEEPING static void reclaim_slabs(struct arena *arena)
{
    for (size_t class = 1; class < COUNT_OF(arena->spares); class ++)
        for (void *spare = arena->spares[class]; spare; spare = *(void **)spare)
            slab_holding(arena, spare)->spare += class * ARENA_GRAIN;

    for (size_t class = 1; class < COUNT_OF(arena->spares); class ++) {
        for (void **link = &arena->spares[class]; *link;) {
            if (slab_holding(arena, *link)->spare == SLAB_SIZE)
                *link = *(void **)*link;
            else
                link = *link;
        }
    }
    for (size_t i = 0; i < arena->touched / SLAB_SIZE; i++) {
        struct slab *slab = &arena->slabs[i];
        if (slab->spare == SLAB_SIZE) {
            release_large(arena, slab->start);
            slab->start = NULL;
        }
        slab->spare = 0;
    }
}

static void *take_or_reclaim(struct arena *arena, size_t wanted)
{
    void *memory = take_large(arena, wanted);
    if (memory)
        return memory;
    reclaim_slabs(arena);
    return take_large(arena, wanted);
}

static bool open_slab(struct arena *arena)
{
    if (arena->slab != arena->slab_end)
        release_small(arena, arena->slab, (size_t)(arena->slab_end - arena->slab));
    arena->slab_end = arena->slab = take_or_reclaim(arena, SLAB_SIZE);
    if (!arena->slab)
        return false;
    arena->slab_end += SLAB_SIZE;
    slab_near(arena, arena->slab)->start = arena->slab;
    return true;
}

BOOKKEEPING static void *take_small(struct arena *arena, size_t wanted)
{
    void **spares = &arena->spares[small_class(wanted)];
    void *memory = *spares;
    if (memory) {
        *spares = *(void **)memory;
        return memory;
    }
    size_t size = round_up(wanted, ARENA_GRAIN);
    if ((size_t)(arena->slab_end - arena->slab) < size && !open_slab(arena))
        return NULL;
    arena->slab += size;
    return arena->slab - size;
}

void *arena_resize(struct arena *arena, void *memory, size_t old_size, size_t new_size)
{
    void *moved = NULL;
    if (new_size > 0) {
        moved = new_size <= ARENA_LARGEST_SMALL ? take_small(arena, new_size)
                                                : take_or_reclaim(arena, new_size);
        if (!moved)
            return NULL;
        ASAN_UNPOISON_MEMORY_REGION(moved, new_size);
    }
    if (memory) {
        if (moved)
            memcpy(moved, memory, old_size < new_size ? old_size : new_size);
        ASAN_POISON_MEMORY_REGION(memory, old_size);
        if (old_size <= ARENA_LARGEST_SMALL)
            release_small(arena, memory, old_size);
        else
            release_large(arena, memory);
    }
    return moved;
}

/* A bot's allocator, under seeded random use. */
#include "engine/sandbox/arena.h"
#include "tests/unit/unit.h"

enum { CAPACITY = 4 << 20, SLOTS = 200, OPERATIONS = 10000 };

struct slot {
    uint8_t *memory;
    size_t size;
};

static struct arena arena_of(size_t capacity)
{
    struct arena arena;
    struct error error;
    assert_true(arena_init(&arena, 0, &error));
    arena_reset(&arena, capacity);
    return arena;
}

/* Each block is filled with its slot's number, so that an overlap shows. */
static void resize(struct arena *arena, struct slot slots[], size_t index, size_t size)
{
    struct slot *slot = &slots[index];
    size_t intact = 0;
    while (intact < slot->size && slot->memory[intact] == index)
        intact++;
    assert_int_equal(intact, slot->size);

    uint8_t *moved = arena_resize(arena, slot->memory, slot->size, size);
    assert_int_equal(moved == NULL, size == 0);
    if (moved) {
        size_t kept = size < slot->size ? size : slot->size;
        assert_int_equal((uintptr_t)moved % ARENA_GRAIN, 0);
        assert_in_range((uintptr_t)moved - (uintptr_t)arena->base, 0, CAPACITY - size);
        assert_true(kept == 0 || (moved[0] == index && moved[kept - 1] == index));
        memset(moved, (int)index, size);
    }
    *slot = (struct slot){moved, size};
}

/* Ends with everything freed. Returns a hash of the low 32 bits of every address given out. */
static uint64_t churn(struct arena *arena, const char *seed, size_t smallest)
{
    struct stream dice = dice_from(seed);
    struct slot slots[SLOTS] = {0};
    uint64_t hash = 0;
    for (int i = 0; i < OPERATIONS; i++) {
        size_t index = roll(&dice, SLOTS);
        size_t scale = (size_t)1 << roll(&dice, 15);
        resize(arena, slots, index, roll(&dice, 4) ? smallest + roll(&dice, scale) : 0);
        hash = hash * 31 + (uint32_t)(uintptr_t)slots[index].memory;
    }
    for (size_t index = 0; index < SLOTS; index++)
        resize(arena, slots, index, 0);
    return hash;
}

static void blocks_never_overlap_and_fall_alike_in_every_arena(void **state)
{
    struct arena fresh = arena_of(CAPACITY);
    struct arena used = arena_of(CAPACITY);
    churn(&used, "an earlier match", 1);
    arena_reset(&used, CAPACITY);
    assert_int_equal((uintptr_t)fresh.base % ARENA_SPAN, 0);
    assert_int_equal(churn(&fresh, "arena", 1), churn(&used, "arena", 1));
    arena_finish(&fresh);
    arena_finish(&used);
}

static void freed_large_blocks_merge_back_into_one(void **state)
{
    struct arena arena = arena_of(CAPACITY);
    churn(&arena, "merging", ARENA_LARGEST_SMALL + 1);
    assert_non_null(arena_resize(&arena, NULL, 0, CAPACITY - 64));
    arena_finish(&arena);
}

static void a_full_arena_refuses_and_keeps_the_old_block(void **state)
{
    struct arena arena = arena_of(CAPACITY);
    char *block = arena_resize(&arena, NULL, 0, 1000);
    strcpy(block, "kept");
    assert_null(arena_resize(&arena, block, 1000, CAPACITY));
    assert_null(arena_resize(&arena, block, 1000, SIZE_MAX));
    size_t count = 0;
    while (arena_resize(&arena, NULL, 0, 64))
        count++;
    assert_in_range(count * 64, CAPACITY / 100 * 99, CAPACITY);
    assert_string_equal(block, "kept");
    arena_finish(&arena);
}

static void a_reset_leaves_nothing_of_the_last_bot(void **state)
{
    static const size_t size = CAPACITY / 4 * 3;
    struct arena arena = arena_of(CAPACITY);
    memset(arena_resize(&arena, NULL, 0, size), 0xff, size);
    arena_reset(&arena, CAPACITY);
    assert_null(memchr(arena_resize(&arena, NULL, 0, size), 0xff, size));
    arena_finish(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_never_overlap_and_fall_alike_in_every_arena),
        cmocka_unit_test(freed_large_blocks_merge_back_into_one),
        cmocka_unit_test(a_full_arena_refuses_and_keeps_the_old_block),
        cmocka_unit_test(a_reset_leaves_nothing_of_the_last_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

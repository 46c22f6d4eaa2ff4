#include "engine/sandbox/hash_seed.h"

#include <stdint.h>
#include <string.h>

enum { PROBE_WORDS = 1024, PROBE_ATTEMPTS = 8, ALIGNMENT_WORDS = 2 };

static const uint32_t PINNED_SEED = 1962;

/* lua_newstate allocates the state, salts it, and then makes its second allocation. */
struct birth {
    int calls;
    void *state;
    size_t offset;
    lua_Alloc allocate;
    void *context;
};

static void *allocate_and_pin(void *context, void *memory, size_t old_size, size_t new_size)
{
    struct birth *birth = context;
    if (++birth->calls == 2)
        memcpy((char *)birth->state + birth->offset, &PINNED_SEED, sizeof PINNED_SEED);
    void *block = birth->allocate(birth->context, memory, old_size, new_size);
    if (birth->calls == 1)
        birth->state = block;
    return block;
}

lua_State *hash_seed_new_state(size_t offset, lua_Alloc allocate, void *context)
{
    struct birth birth = {.offset = offset, .allocate = allocate, .context = context};
    lua_State *lua = lua_newstate(allocate_and_pin, &birth);
    if (lua)
        lua_setallocf(lua, allocate, context);
    return lua;
}

/* Two states, each copied as it was at its second allocation, which is then refused. */
struct probes {
    int current;
    int calls;
    size_t distance; /* in words, from the first state to the second */
    uint64_t room[2 * PROBE_WORDS + PROBE_ATTEMPTS * ALIGNMENT_WORDS];
    uint64_t copies[2][PROBE_WORDS];
};

static void *allocate_and_copy(void *context, void *memory, size_t old_size, size_t new_size)
{
    struct probes *probes = context;
    uint64_t *state = probes->room + probes->current * probes->distance;
    if (++probes->calls == 1 && new_size <= sizeof probes->copies[0])
        return state;
    if (probes->calls == 2)
        memcpy(probes->copies[probes->current], state, sizeof probes->copies[0]);
    return NULL;
}

/* The copies differ in the salt, and in pointers to themselves, all by the same distance. */
static int find_salts(const struct probes *probes, size_t *offset)
{
    int found = 0;
    for (size_t word = 0; word < PROBE_WORDS; word++) {
        const uint64_t *first = &probes->copies[0][word];
        const uint64_t *second = &probes->copies[1][word];
        if (*second - *first == probes->distance * sizeof *first)
            continue;
        for (size_t at = 0; at < sizeof *first; at += sizeof PINNED_SEED) {
            if (memcmp((const char *)first + at, (const char *)second + at, sizeof PINNED_SEED) !=
                0) {
                *offset = word * sizeof *first + at;
                found++;
            }
        }
    }
    return found;
}

static bool probe(size_t distance, size_t *offset)
{
    struct probes probes = {.distance = distance};
    for (probes.current = 0; probes.current < 2; probes.current++) {
        probes.calls = 0;
        lua_newstate(allocate_and_copy, &probes);
    }
    return find_salts(&probes, offset) == 1;
}

bool hash_seed_locate(size_t *offset, struct error *error)
{
    /* About one pair of states in 3,000 gets the same salt. Other addresses give other salts. */
    for (size_t attempt = 0; attempt < PROBE_ATTEMPTS; attempt++)
        if (probe(PROBE_WORDS + attempt * ALIGNMENT_WORDS, offset))
            return true;
    return FAIL(error, "cannot fix the table order of this build of " LUA_RELEASE
                       ", so matches could not be repeated");
}

#include "server/archive/pack.h"

size_t pack_append(const struct packed *packed, struct buffer *pack)
{
    for (int run = 0; run < MATCH_MAX_BOTS; run++) {
        const struct run_facts *facts = &packed->facts[run];
        wire_put_bytes(pack, &facts->key, sizeof facts->key);
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
            wire_put_unsigned(pack, (uint64_t)facts->errors[seat]);
            wire_put_unsigned(pack, (uint64_t)facts->skipped[seat]);
        }
    }
    struct buffer file = {0};
    replay_encode(&packed->replay, &file);
    wire_put_buffer(pack, &file);
    size_t size = file.size;
    buffer_finish(&file);
    return size;
}

bool pack_next(struct wire *pack, struct packed *packed)
{
    *packed = (struct packed){0};
    for (int run = 0; run < MATCH_MAX_BOTS; run++) {
        struct run_facts *facts = &packed->facts[run];
        wire_get_exactly(pack, &facts->key, sizeof facts->key);
        for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
            facts->errors[seat] = (int64_t)wire_get_unsigned(pack, INT32_MAX);
            facts->skipped[seat] = (int64_t)wire_get_unsigned(pack, INT32_MAX);
        }
    }
    size_t size;
    const char *file = wire_get_bytes(pack, REPLAY_MAX_SIZE, &size);
    struct error ignored;
    return !pack->broken && replay_decode(&packed->replay, file, size, &ignored);
}

#include "server/archive/pack.h"

/* So many seats' facts come before the replay, in each of two runs. The rest follow the replay. */
enum { LEADING_SEATS = 2 };

static void put_seats(const struct run_facts *facts, int first, int end, struct buffer *pack)
{
    for (int seat = first; seat < end; seat++) {
        wire_put_unsigned(pack, (uint64_t)facts->errors[seat]);
        wire_put_unsigned(pack, (uint64_t)facts->skipped[seat]);
    }
}

static void get_seats(struct run_facts *facts, int first, int end, struct wire *pack)
{
    for (int seat = first; seat < end; seat++) {
        facts->errors[seat] = (int64_t)wire_get_unsigned(pack, INT32_MAX);
        facts->skipped[seat] = (int64_t)wire_get_unsigned(pack, INT32_MAX);
    }
}

struct span pack_append(const struct packed *packed, struct buffer *pack)
{
    for (int run = 0; run < MATCH_MAX_RUNS; run++) {
        wire_put_bytes(pack, &packed->facts[run].key, DIGEST_SIZE);
        put_seats(&packed->facts[run], 0, LEADING_SEATS, pack);
    }
    struct buffer file = {0};
    replay_encode(&packed->replay, &file);
    wire_put_buffer(pack, &file);
    struct span span = {.offset = pack->size - file.size, .size = file.size};
    put_seats(&packed->facts[0], LEADING_SEATS, packed->replay.bot_count, pack);
    buffer_finish(&file);
    return span;
}

bool pack_next(struct wire *pack, struct packed *packed)
{
    *packed = (struct packed){0};
    for (int run = 0; run < MATCH_MAX_RUNS; run++) {
        wire_get_exactly(pack, &packed->facts[run].key, DIGEST_SIZE);
        get_seats(&packed->facts[run], 0, LEADING_SEATS, pack);
    }
    size_t size;
    const char *file = wire_get_bytes(pack, REPLAY_MAX_SIZE, &size);
    struct error ignored;
    if (pack->broken || !replay_decode(&packed->replay, file, size, &ignored))
        return false;
    get_seats(&packed->facts[0], LEADING_SEATS, packed->replay.bot_count, pack);
    return !pack->broken;
}

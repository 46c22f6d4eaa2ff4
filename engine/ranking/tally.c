#include "engine/ranking/tally.h"

#include "engine/base/compress.h"
#include "engine/base/memory.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST_ENCODED_RECORD = 15 };

static struct record *slot(const struct tally *tally, size_t a, size_t b)
{
    REQUIRE(a != b && a < tally->count && b < tally->count);
    return &tally->records[tally_index(a, b)];
}

void tally_init(struct tally *tally, size_t count)
{
    *tally = (struct tally){count, memory_zeroed(tally_pairs_among(count), sizeof(struct record))};
}

void tally_finish(struct tally *tally)
{
    free(tally->records);
    *tally = (struct tally){0};
}

void tally_grow(struct tally *tally, size_t count)
{
    size_t kept = tally_pairs_among(tally->count);
    tally->records = memory_resize(tally->records, tally_pairs_among(count), sizeof(struct record));
    memset(tally->records + kept, 0, (tally_pairs_among(count) - kept) * sizeof(struct record));
    tally->count = count;
}

struct record tally_get(const struct tally *tally, size_t bot, size_t opponent)
{
    struct record record = *slot(tally, bot, opponent);
    return bot > opponent ? record : record_reversed(record);
}

void tally_set(struct tally *tally, size_t bot, size_t opponent, struct record record)
{
    *slot(tally, bot, opponent) = bot > opponent ? record : record_reversed(record);
}

struct record tally_total(const struct tally *tally, size_t bot)
{
    struct record total = {0};
    for (size_t opponent = 0; opponent < tally->count; opponent++)
        if (opponent != bot)
            total = record_sum(total, tally_get(tally, bot, opponent));
    return total;
}

void tally_encode(const struct tally *tally, struct buffer *out)
{
    struct buffer plain = {0};
    for (size_t i = 0; i < tally_pairs_among(tally->count); i++) {
        wire_put_unsigned(&plain, tally->records[i].wins);
        wire_put_unsigned(&plain, tally->records[i].losses);
        wire_put_unsigned(&plain, tally->records[i].draws);
    }
    compress_bytes(plain.data, plain.size, out);
    buffer_finish(&plain);
}

bool tally_decode(struct tally *tally, const void *data, size_t size)
{
    size_t pairs = tally_pairs_among(tally->count);
    struct buffer plain = {0};
    bool whole = decompress_bytes(data, size, pairs * LONGEST_ENCODED_RECORD, &plain);
    struct wire in = wire_open(plain.data, plain.size);
    for (size_t i = 0; i < pairs; i++) {
        tally->records[i].wins = (uint32_t)wire_get_unsigned(&in, UINT32_MAX);
        tally->records[i].losses = (uint32_t)wire_get_unsigned(&in, UINT32_MAX);
        tally->records[i].draws = (uint32_t)wire_get_unsigned(&in, UINT32_MAX);
    }
    buffer_finish(&plain);
    return whole && wire_done(&in);
}

void record_count(struct record *record, int order)
{
    record->wins += order > 0;
    record->losses += order < 0;
    record->draws += order == 0;
}

struct record record_sum(struct record a, struct record b)
{
    return (struct record){a.wins + b.wins, a.losses + b.losses, a.draws + b.draws};
}

struct record record_reversed(struct record record)
{
    return (struct record){record.losses, record.wins, record.draws};
}

uint32_t record_matches(struct record record)
{
    return record.wins + record.losses + record.draws;
}

double record_points(struct record record)
{
    return record.wins + record.draws / 2.0;
}

double record_ratio(struct record record)
{
    return (record.wins + 1.0) / (record.losses + 1.0);
}

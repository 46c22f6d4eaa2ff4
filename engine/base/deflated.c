#include "engine/base/deflated.h"

#include "engine/base/memory.h"

#include <endian.h>
#include <stdlib.h>

#define ZLIB_CONST
#include <zlib.h>

enum {
    LEVEL = 3, /* the last of the fast ones */
    NO_WRAPPER = -MAX_WBITS,
    MEMORY_LEVEL = 7,
    PIECE_SIZE = 16384,
};

void checksums_add(struct checksums *whole, const struct checksums *part)
{
    whole->size += part->size;
    whole->crc = (uint32_t)crc32_combine(whole->crc, part->crc, (z_off_t)part->size);
    whole->adler = (uint32_t)adler32_combine(whole->adler, part->adler, (z_off_t)part->size);
}

/* A flush ends on a whole byte, and leaves the stream open for more blocks. */
struct deflated deflated_of(const void *data, size_t size)
{
    struct deflated deflated = {
        .plain = {size, (uint32_t)crc32_z(0, data, size), (uint32_t)adler32_z(1, data, size)}};
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    int status =
        deflateInit2(&stream, LEVEL, Z_DEFLATED, NO_WRAPPER, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    REQUIRE(status == Z_OK);
    do {
        stream.next_out = (Bytef *)buffer_reserve(&deflated.blocks, PIECE_SIZE);
        stream.avail_out = PIECE_SIZE;
        deflate(&stream, Z_SYNC_FLUSH);
        buffer_commit(&deflated.blocks, PIECE_SIZE - stream.avail_out);
    } while (stream.avail_out == 0);
    deflateEnd(&stream);
    buffer_shrink(&deflated.blocks);
    return deflated;
}

void deflated_finish(struct deflated *deflated)
{
    buffer_finish(&deflated->blocks);
    *deflated = (struct deflated){0};
}

void deflated_encode(const struct deflated *deflated, struct buffer *out)
{
    wire_put_unsigned(out, deflated->plain.size);
    wire_put_unsigned(out, deflated->plain.crc);
    wire_put_unsigned(out, deflated->plain.adler);
    wire_put_buffer(out, &deflated->blocks);
}

void deflated_decode(struct deflated *deflated, size_t most, struct wire *in)
{
    *deflated = (struct deflated){0};
    deflated->plain.size = wire_get_unsigned(in, most);
    deflated->plain.crc = (uint32_t)wire_get_unsigned(in, UINT32_MAX);
    deflated->plain.adler = (uint32_t)wire_get_unsigned(in, UINT32_MAX);
    wire_get_buffer(in, in->left, &deflated->blocks);
}

/* RFC 1952 has gzip's header and trailer, and RFC 1950 has zlib's. */
void wrapper_begin(enum wrapper wrapper, struct buffer *out)
{
    static const uint8_t gzip[] = {0x1f, 0x8b, Z_DEFLATED, 0, 0, 0, 0, 0, 0, 0xff};
    static const uint8_t zlib[] = {0x78, 0x5e};
    if (wrapper == WRAPPER_GZIP)
        buffer_append(out, gzip, sizeof gzip);
    else
        buffer_append(out, zlib, sizeof zlib);
}

void wrapper_end(enum wrapper wrapper, const struct checksums *whole, struct buffer *out)
{
    static const uint8_t empty_last_block[] = {0x03, 0x00};
    const uint32_t gzip[] = {htole32(whole->crc), htole32((uint32_t)whole->size)};
    const uint32_t zlib[] = {htobe32(whole->adler)};
    buffer_append(out, empty_last_block, sizeof empty_last_block);
    if (wrapper == WRAPPER_GZIP)
        buffer_append(out, gzip, sizeof gzip);
    else
        buffer_append(out, zlib, sizeof zlib);
}

struct inflater {
    z_stream stream;
};

struct inflater *inflater_create(const struct deflated *deflated)
{
    struct inflater *inflater = memory_zeroed(1, sizeof *inflater);
    inflater->stream.next_in = (const Bytef *)deflated->blocks.data;
    inflater->stream.avail_in = (uInt)deflated->blocks.size;
    int status = inflateInit2(&inflater->stream, NO_WRAPPER);
    REQUIRE(status == Z_OK);
    return inflater;
}

void inflater_destroy(struct inflater *inflater)
{
    if (inflater)
        inflateEnd(&inflater->stream);
    free(inflater);
}

bool inflater_read(struct inflater *inflater, char *space, size_t size)
{
    inflater->stream.next_out = (Bytef *)space;
    inflater->stream.avail_out = (uInt)size;
    return inflate(&inflater->stream, Z_NO_FLUSH) == Z_OK && inflater->stream.avail_out == 0;
}

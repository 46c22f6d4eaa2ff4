#include "engine/base/compress.h"

#include "engine/base/memory.h"

#define ZLIB_CONST
#include <zlib.h>

enum {
    /* Recorded actions use few symbols, which makes the higher levels slow for little gain. */
    LEVEL = 2,
    WINDOW_BITS = 13,
    MEMORY_LEVEL = 6,
    PIECE_SIZE = 16384,
};

void compress_bytes(const void *data, size_t size, struct buffer *out)
{
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    int status =
        deflateInit2(&stream, LEVEL, Z_DEFLATED, WINDOW_BITS, MEMORY_LEVEL, Z_DEFAULT_STRATEGY);
    REQUIRE(status == Z_OK);
    stream.avail_out = (uInt)deflateBound(&stream, size);
    stream.next_out = (Bytef *)buffer_reserve(out, stream.avail_out);
    status = deflate(&stream, Z_FINISH);
    REQUIRE(status == Z_STREAM_END);
    buffer_commit(out, stream.total_out);
    deflateEnd(&stream);
}

bool decompress_bytes(const void *data, size_t size, size_t most, struct buffer *out)
{
    z_stream stream = {.next_in = data, .avail_in = (uInt)size};
    int status = inflateInit(&stream);
    while (status == Z_OK && stream.total_out <= most) {
        stream.next_out = (Bytef *)buffer_reserve(out, PIECE_SIZE);
        stream.avail_out = PIECE_SIZE;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_commit(out, PIECE_SIZE - stream.avail_out);
    }
    bool whole = status == Z_STREAM_END && stream.avail_in == 0 && stream.total_out <= most;
    inflateEnd(&stream);
    return whole;
}

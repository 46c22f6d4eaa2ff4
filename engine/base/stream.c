#include "engine/base/stream.h"

#include <endian.h>
#include <sodium.h>
#include <string.h>

void stream_init(struct stream *stream, const char *seed, uint32_t number)
{
    *stream = (struct stream){.key = digest_of(seed, strlen(seed)), .number = number};
}

static void refill(struct stream *stream)
{
    uint8_t nonce[crypto_stream_chacha20_ietf_NONCEBYTES] = {0};
    uint32_t number = htole32(stream->number);
    memcpy(nonce, &number, sizeof number);
    memset(stream->block, 0, sizeof stream->block);
    crypto_stream_chacha20_ietf_xor_ic(stream->block, stream->block, sizeof stream->block, nonce,
                                       stream->next_block++, stream->key.bytes);
    stream->unread = sizeof stream->block;
}

uint64_t stream_bits(struct stream *stream)
{
    if (stream->unread == 0)
        refill(stream);
    uint64_t bits;
    memcpy(&bits, stream->block + sizeof stream->block - stream->unread, sizeof bits);
    stream->unread -= (uint32_t)sizeof bits;
    return le64toh(bits);
}

double stream_draw(struct stream *stream)
{
    return (double)(stream_bits(stream) >> 11) * 0x1p-53;
}

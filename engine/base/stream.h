/*
 * The random streams of a seed: ChaCha20 keystreams under the seed's SHA-256. It takes a cipher
 * because bots see the game's draws, and could run a plain generator forward from them.
 */
#pragma once

#include "engine/base/digest.h"

enum {
    STREAM_GAME = 0,
    STREAM_FIRST_SEAT = 1,
    STREAM_BLOCK_SIZE = 64,
};

struct stream {
    struct digest key;
    uint32_t number;
    uint32_t next_block;
    uint32_t unread; /* bytes at the end of `block` */
    uint8_t block[STREAM_BLOCK_SIZE];
};

void stream_init(struct stream *stream, const char *seed, uint32_t number);

/* The next eight bytes, little-endian. */
uint64_t stream_bits(struct stream *stream);

/* In [0, 1), from the top 53 of the next 64 bits. */
double stream_draw(struct stream *stream);

/* From 0 to count - 1, by one draw. */
static inline int stream_below(struct stream *stream, int count)
{
    return (int)(stream_draw(stream) * count);
}

/* In [least, most), by one draw. */
static inline double stream_between(struct stream *stream, double least, double most)
{
    return least + stream_draw(stream) * (most - least);
}

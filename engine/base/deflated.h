/*
 * Bytes that are kept compressed, as deflate blocks with no beginning or end. Any number of them,
 * one after another, make one gzip or zlib stream, with no need to compress them again.
 */
#pragma once

#include "engine/base/wire.h"

/* Of the plain bytes. */
struct checksums {
    size_t size;
    uint32_t crc, adler;
};

#define CHECKSUMS_OF_NOTHING ((struct checksums){.adler = 1})

/* Makes `whole` that of its bytes followed by those of `part`. */
void checksums_add(struct checksums *whole, const struct checksums *part);

struct deflated {
    struct buffer blocks;
    struct checksums plain;
};

struct deflated deflated_of(const void *data, size_t size);
void deflated_finish(struct deflated *deflated);

void deflated_encode(const struct deflated *deflated, struct buffer *out);

/* `most` bounds the plain size. */
void deflated_decode(struct deflated *deflated, size_t most, struct wire *in);

enum wrapper { WRAPPER_NONE, WRAPPER_GZIP, WRAPPER_ZLIB };

/* Each appends what comes before the first block, or after the last. */
void wrapper_begin(enum wrapper wrapper, struct buffer *out);
void wrapper_end(enum wrapper wrapper, const struct checksums *whole, struct buffer *out);

/* Reads the plain bytes back, a few at a time. */
struct inflater;

/* The memory that one takes. */
enum { INFLATER_SIZE = 40 << 10 };

/* `deflated` must outlive it. */
struct inflater *inflater_create(const struct deflated *deflated);

/* Takes NULL. */
void inflater_destroy(struct inflater *inflater);

/* Fills `space`. False if the blocks are damaged, or end too soon. */
bool inflater_read(struct inflater *inflater, char *space, size_t size);

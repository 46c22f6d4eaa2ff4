/* The binary encoding of jobs, results and replays: LEB128 integers and counted strings. */
#pragma once

#include "engine/base/buffer.h"

#include <stdint.h>

void wire_put_unsigned(struct buffer *out, uint64_t value);
void wire_put_signed(struct buffer *out, int64_t value);
void wire_put_bytes(struct buffer *out, const void *data, size_t size);
void wire_put_text(struct buffer *out, const char *text);
void wire_put_buffer(struct buffer *out, const struct buffer *buffer);

/*
 * Reads bytes that nobody vouches for. The first read that is out of bounds or out of range sets
 * `broken`, and every later one gives zero or nothing: read a whole message, then check once.
 */
struct wire {
    const uint8_t *next;
    size_t left;
    bool broken;
};

struct wire wire_open(const void *data, size_t size);

/* True if every read succeeded and nothing is left over. */
bool wire_done(const struct wire *in);

/* Marks the input as broken unless `condition` holds. Returns whether it is still sound. */
bool wire_check(struct wire *in, bool condition);

uint64_t wire_get_unsigned(struct wire *in, uint64_t most);
int64_t wire_get_signed(struct wire *in);

/* Points into the input. */
const char *wire_get_bytes(struct wire *in, size_t most, size_t *size);
void wire_get_exactly(struct wire *in, void *out, size_t size);
void wire_get_buffer(struct wire *in, size_t most, struct buffer *out);

/* A string without NULs, which the caller frees. Never NULL. */
char *wire_get_text(struct wire *in, size_t most);

/* zlib streams, whole in memory. Each call appends to `out`. */
#pragma once

#include "engine/base/buffer.h"

void compress_bytes(const void *data, size_t size, struct buffer *out);

/* False if the stream is damaged, or holds more than `most` bytes. */
bool decompress_bytes(const void *data, size_t size, size_t most, struct buffer *out);

/* A file's bytes as UTF-8 with LF line ends. ICU converts them, and nothing is guessed. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

/*
 * The file is in the encoding of its byte-order mark, or else in `encoding`, which is NULL for
 * UTF-8. Appends to `out`, and every line keeps its number. Bytes that do not fit the encoding are
 * refused, with their line.
 */
bool decode_text(const char *data, size_t size, const char *encoding, struct buffer *out,
                 struct error *error);

/* The same for UTF-8, but such bytes become U+FFFD. It still refuses a NUL. */
bool decode_text_loosely(const char *data, size_t size, struct buffer *out, struct error *error);

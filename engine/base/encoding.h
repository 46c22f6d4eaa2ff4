/* Turns a text file, however it was saved, into UTF-8 with LF line ends. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

/*
 * Accepts UTF-8, UTF-16 and UTF-32 (either byte order, with or without a byte-order mark),
 * Latin-1 or Windows-1252, and CRLF or CR line ends. Every line keeps its number. Appends to `out`,
 * and fails for what is not text.
 *
 * For anything but UTF-8, iconv(3) loads a module from disk. So this also fails if the module is
 * missing, and a confined worker must not call it.
 */
bool encoding_decode(const char *data, size_t size, struct buffer *out, struct error *error);

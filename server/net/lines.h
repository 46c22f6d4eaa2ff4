/* Cuts a stream into lines, however it was split into packets. All zero is an empty stream. */
#pragma once

#include "engine/base/buffer.h"

struct lines {
    struct buffer input; /* append what arrives */
    size_t start, searched;
    bool is_skipping; /* the rest of a line that was too long */
};

enum line_status { LINE_NONE, LINE_READY, LINE_TOO_LONG };

/*
 * Appends the next line that is not blank to `line`, without its LF or CRLF. One over `most` bytes
 * is reported once, as soon as that is known, and dropped. At the end, a last line needs no LF.
 */
enum line_status lines_next(struct lines *lines, size_t most, bool at_end, struct buffer *line);

/* After LINE_NONE: drops the line that has begun, up to its end. */
void lines_skip(struct lines *lines);

/* True if a line has begun. */
bool lines_has_partial(const struct lines *lines);

#include "server/net/lines.h"

#include <string.h>

/* A connection should not keep the room that an earlier line took. */
static void drop_what_is_read(struct lines *lines)
{
    if (lines->start > 0) {
        buffer_drop_front(&lines->input, lines->start);
        buffer_shrink(&lines->input);
    }
    lines->searched -= lines->start;
    lines->start = 0;
}

void lines_skip(struct lines *lines)
{
    lines->is_skipping = true;
    lines->start = lines->searched = lines->input.size;
    drop_what_is_read(lines);
}

static enum line_status wait_for_more(struct lines *lines, size_t most)
{
    bool overflows = !lines->is_skipping && lines->input.size - lines->start > most + strlen("\r");
    lines->searched = lines->input.size;
    if (overflows || lines->is_skipping)
        lines_skip(lines);
    drop_what_is_read(lines);
    return overflows ? LINE_TOO_LONG : LINE_NONE;
}

enum line_status lines_next(struct lines *lines, size_t most, bool at_end, struct buffer *line)
{
    for (;;) {
        const char *data = buffer_text(&lines->input);
        size_t size = lines->input.size;
        const char *newline = memchr(data + lines->searched, '\n', size - lines->searched);
        if (!newline && (!at_end || lines->start == size))
            return wait_for_more(lines, most);

        const char *text = data + lines->start;
        size_t length = (size_t)((newline ? newline : data + size) - text);
        lines->start += length + (newline != NULL);
        lines->searched = lines->start;
        length -= length > 0 && text[length - 1] == '\r';
        if (lines->is_skipping) {
            lines->is_skipping = false;
        } else if (length > most) {
            return LINE_TOO_LONG;
        } else if (strspn(text, " \t") < length) {
            buffer_append(line, text, length);
            if (lines->start > size / 2)
                drop_what_is_read(lines);
            return LINE_READY;
        }
    }
}

bool lines_has_partial(const struct lines *lines)
{
    return lines->is_skipping || lines->start < lines->input.size;
}

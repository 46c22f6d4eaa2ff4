#include "engine/base/encoding.h"

#include <stdint.h>
#include <uchar.h>
#include <utf8proc.h>

enum {
    BYTE_ORDER_MARK = 0xfeff,
    DOS_END_OF_FILE = 0x1a,
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_SPAN = 0x400,
    FIRST_PAIRED_POINT = 0x10000,
    LAST_POINT = 0x10ffff,
    NOT_TEXT = -1,
};

struct reader {
    const uint8_t *next;
    size_t left;
    size_t unit_size;
    bool big_endian;
};

static uint32_t peek_unit(const struct reader *reader)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < reader->unit_size; i++)
        unit = unit << 8 | reader->next[reader->big_endian ? i : reader->unit_size - 1 - i];
    return unit;
}

static void skip(struct reader *reader, size_t size)
{
    reader->next += size;
    reader->left -= size;
}

/* A wide encoding is known by its first character, which is the mark or else ASCII. */
static struct reader reader_open(const char *data, size_t size)
{
    for (size_t unit_size = 4; unit_size > 1; unit_size /= 2) {
        for (int big_endian = 0; big_endian < 2 && size >= unit_size; big_endian++) {
            struct reader reader = {(const uint8_t *)data, size, unit_size, big_endian};
            uint32_t first = peek_unit(&reader);
            if (first == BYTE_ORDER_MARK || (first > 0 && first < 0x80))
                return reader;
        }
    }
    return (struct reader){(const uint8_t *)data, size, 1, false};
}

/* Windows-1252 is Latin-1, but with quotes, dashes and a few letters in place of 32 controls. */
static int32_t from_windows_1252(uint8_t byte)
{
    static const char16_t from_0x80[] = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";
    return byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte;
}

static int32_t read_narrow(struct reader *reader)
{
    int32_t point;
    ssize_t length = utf8proc_iterate(reader->next, (ssize_t)reader->left, &point);
    if (length < 0) {
        point = from_windows_1252(*reader->next);
        length = 1;
    }
    skip(reader, (size_t)length);
    return point;
}

static int32_t read_wide(struct reader *reader)
{
    if (reader->left < reader->unit_size)
        return NOT_TEXT;
    uint32_t unit = peek_unit(reader);
    skip(reader, reader->unit_size);
    if (unit - HIGH_SURROGATE < SURROGATE_SPAN && reader->left >= reader->unit_size) {
        uint32_t low = peek_unit(reader) - LOW_SURROGATE;
        skip(reader, reader->unit_size);
        if (low < SURROGATE_SPAN)
            unit = FIRST_PAIRED_POINT + (unit - HIGH_SURROGATE) * SURROGATE_SPAN + low;
    }
    return unit <= LAST_POINT && utf8proc_codepoint_valid((int32_t)unit) ? (int32_t)unit : NOT_TEXT;
}

bool encoding_decode(const char *data, size_t size, struct buffer *out, struct error *error)
{
    struct reader reader = reader_open(data, size);
    size_t start = out->size;
    size_t line = 1;
    for (int32_t previous = 0, point; reader.left > 0; previous = point) {
        point = reader.unit_size == 1 ? read_narrow(&reader) : read_wide(&reader);
        if (point == NOT_TEXT || point == 0)
            return FAIL(error, "line %zu holds bytes that are not text; save it as UTF-8", line);
        if ((point == BYTE_ORDER_MARK && out->size == start) ||
            (point == DOS_END_OF_FILE && reader.left == 0) || (point == '\n' && previous == '\r'))
            continue;
        bool ends_line = point == '\r' || point == '\n';
        line += ends_line;
        uint8_t *end = (uint8_t *)buffer_reserve(out, 4);
        buffer_commit(out, (size_t)utf8proc_encode_char(ends_line ? '\n' : point, end));
    }
    return true;
}

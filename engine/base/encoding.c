/* Chooses a file's encoding, has iconv(3) convert it, and tidies the line ends. */
#include "engine/base/encoding.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <string.h>
#include <utf8proc.h>

#define BYTE_ORDER_MARK_IN_UTF8 "\xef\xbb\xbf"

enum {
    BYTE_ORDER_MARK = 0xfeff,
    DOS_END_OF_FILE = 0x1a,
    FIRST_NON_ASCII = 0x80,
    MOST_GROWTH = 3, /* one byte of Windows-1252 can become three of UTF-8 */
};

struct wide_encoding {
    const char *name;
    size_t unit_size;
    bool big_endian;
};

/* The bytes that are not yet converted. */
struct input {
    const char *next;
    size_t left;
};

/* Opened at first use, so that a file in UTF-8 needs none of iconv's modules. */
struct converter {
    const char *from;
    iconv_t handle;
    bool is_open;
};

static bool converter_open(struct converter *converter, struct error *error)
{
    if (!converter->is_open) {
        converter->handle = iconv_open("UTF-8", converter->from);
        converter->is_open = (intptr_t)converter->handle != -1;
    }
    return converter->is_open || FAIL(error, "this system cannot convert %s (%s); save it as UTF-8",
                                      converter->from, strerror(errno));
}

static void converter_finish(struct converter *converter)
{
    if (converter->is_open)
        iconv_close(converter->handle);
}

/* Converts up to the first invalid bytes, and leaves those in `in`. Fails only if it cannot open.
 */
static bool convert(struct converter *converter, struct input *in, struct buffer *out,
                    struct error *error)
{
    if (!converter_open(converter, error))
        return false;
    size_t room = in->left * MOST_GROWTH;
    char *start = buffer_reserve(out, room);
    char *end = start;
    iconv(converter->handle, (char **)&in->next, &in->left, &end, &room);
    buffer_commit(out, (size_t)(end - start));
    return true;
}

static void skip(struct input *in, size_t size)
{
    in->next += size;
    in->left -= size;
}

static uint32_t unit_at(const struct wide_encoding *encoding, const char *bytes)
{
    uint32_t unit = 0;
    for (size_t i = 0; i < encoding->unit_size; i++)
        unit = unit << 8 | (uint8_t)bytes[encoding->big_endian ? i : encoding->unit_size - 1 - i];
    return unit;
}

/*
 * A file is in the first of these encodings in which it starts with a byte-order mark or an ASCII
 * character. NULL means none of them. Source hashes depend on this choice, so it must not change.
 */
static const struct wide_encoding *choose_encoding(struct input in)
{
    static const struct wide_encoding encodings[] = {
        {"UTF-32LE", 4, false},
        {"UTF-32BE", 4, true},
        {"UTF-16LE", 2, false},
        {"UTF-16BE", 2, true},
    };
    for (size_t i = 0; i < COUNT_OF(encodings); i++) {
        uint32_t first = in.left < encodings[i].unit_size ? 0 : unit_at(&encodings[i], in.next);
        if (first == BYTE_ORDER_MARK || (first > 0 && first < FIRST_NON_ASCII))
            return &encodings[i];
    }
    return NULL;
}

/* utf8proc is the judge, because glibc's iconv lets through sequences beyond U+10FFFF. */
static void copy_valid_utf8(struct input *in, struct buffer *out)
{
    const char *start = in->next;
    int32_t point;
    ssize_t length;
    while ((length = utf8proc_iterate((const uint8_t *)in->next, (ssize_t)in->left, &point)) > 0)
        skip(in, (size_t)length);
    buffer_append(out, start, (size_t)(in->next - start));
}

/* Keeps UTF-8. Any other byte is Windows-1252, or Latin-1 for the five that Windows-1252 lacks. */
static bool convert_narrow(struct input *in, struct buffer *out, struct error *error)
{
    struct converter windows = {"CP1252"};
    struct converter latin = {"ISO-8859-1"};
    bool converted = true;
    while (converted && in->left > 0) {
        copy_valid_utf8(in, out);
        if (in->left == 0)
            break;
        struct input byte = {in->next, 1};
        converted = convert(&windows, &byte, out, error) &&
                    (byte.left == 0 || convert(&latin, &byte, out, error));
        skip(in, 1);
    }
    converter_finish(&windows);
    converter_finish(&latin);
    return converted;
}

/*
 * Stops at the first invalid bytes, and leaves those in `in`. iconv also stops at a surrogate pair
 * in UTF-32, which we accept, so such a pair is converted as UTF-16.
 */
static bool convert_wide(const struct wide_encoding *encoding, struct input *in, struct buffer *out,
                         struct error *error)
{
    struct converter whole = {encoding->name};
    struct converter pairs = {"UTF-16BE"};
    const size_t pair_size = 2 * encoding->unit_size;
    bool converted;
    while ((converted = convert(&whole, in, out, error)) && in->left >= pair_size) {
        uint32_t high = unit_at(encoding, in->next);
        uint32_t low = unit_at(encoding, in->next + encoding->unit_size);
        if (high > UINT16_MAX || low > UINT16_MAX)
            break;
        const char bytes[] = {(char)(high >> 8), (char)high, (char)(low >> 8), (char)low};
        struct input pair = {bytes, sizeof bytes};
        converted = convert(&pairs, &pair, out, error);
        if (pair.left > 0)
            break;
        skip(in, pair_size);
    }
    converter_finish(&whole);
    converter_finish(&pairs);
    return converted;
}

/*
 * Appends `text` with LF line ends, and without byte-order marks at its start or a DOS end-of-file
 * byte at its end. `is_whole` is false if invalid bytes came after it in the file.
 */
static bool append_lines(const struct buffer *text, bool is_whole, struct buffer *out,
                         struct error *error)
{
    const char *next = buffer_text(text);
    const char *end = next + text->size;
    while (text_starts_with(next, BYTE_ORDER_MARK_IN_UTF8))
        next += strlen(BYTE_ORDER_MARK_IN_UTF8);
    if (next < end && end[-1] == DOS_END_OF_FILE)
        end--;
    size_t line = 1;
    for (; next < end && *next != '\0'; next++) {
        if (next[0] == '\r' && next[1] == '\n')
            continue;
        bool ends_line = *next == '\r' || *next == '\n';
        line += ends_line;
        buffer_append_byte(out, ends_line ? '\n' : *next);
    }
    return (is_whole && next == end) ||
           FAIL(error, "line %zu holds bytes that are not text; save it as UTF-8", line);
}

bool encoding_decode(const char *data, size_t size, struct buffer *out, struct error *error)
{
    struct input in = {data, size};
    struct buffer text = {0};
    const struct wide_encoding *wide = choose_encoding(in);
    bool converted =
        wide ? convert_wide(wide, &in, &text, error) : convert_narrow(&in, &text, error);
    bool decoded = converted && append_lines(&text, in.left == 0, out, error);
    buffer_finish(&text);
    return decoded;
}

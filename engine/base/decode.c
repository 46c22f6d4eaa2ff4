#include "engine/base/decode.h"

#include "engine/base/memory.h"

#include <stdlib.h>
#include <unicode/ucnv.h>
#include <unicode/ustring.h>

enum { BYTE_ORDER_MARK = 0xfeff, DOS_END_OF_FILE = 0x1a };

/* Appends the text up to any NUL. Gives the number of the line on which it stopped. */
static size_t append_lines(UChar *text, struct buffer *out)
{
    size_t line = 1;
    int32_t length = 0;
    for (const UChar *next = text; *next; next++) {
        if ((length == 0 && *next == BYTE_ORDER_MARK) || (*next == '\r' && next[1] == '\n') ||
            (*next == DOS_END_OF_FILE && !next[1]))
            continue;
        text[length] = *next == '\r' ? '\n' : *next;
        line += text[length++] == '\n';
    }
    int32_t room = U8_MAX_LENGTH * length;
    int32_t size = 0;
    u_strToUTF8WithSub(buffer_reserve(out, (size_t)room), room, &size, text, length, 0xfffd, NULL,
                       &(UErrorCode){0});
    buffer_commit(out, (size_t)size);
    return line;
}

static bool decode(const char *data, int32_t size, const char *encoding,
                   UConverterToUCallback on_bad_bytes, struct buffer *out, struct error *error)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *marked = ucnv_detectUnicodeSignature(size ? data : "", size, NULL, &status);
    const char *name = marked ? marked : encoding ? encoding : "UTF-8";
    UConverter *converter = ucnv_countAliases(name, &status) ? ucnv_open(name, &status) : NULL;
    if (!converter)
        return FAIL(error, "there is no encoding \"%.40s\"", name);
    ucnv_setToUCallBack(converter, on_bad_bytes, NULL, NULL, NULL, &status);
    UChar *text = memory_zeroed(2 * (size_t)size + 1, sizeof *text);
    int32_t length = ucnv_toUChars(converter, text, 2 * size, data, size, &status);
    bool is_whole = U_SUCCESS(status) && u_strlen(text) == length;
    size_t line = append_lines(text, out);
    ucnv_close(converter);
    free(text);
    return is_whole || FAIL(error, "line %zu holds bytes that are not %s text", line, name);
}

bool decode_text(const char *data, size_t size, const char *encoding, struct buffer *out,
                 struct error *error)
{
    return decode(data, (int32_t)size, encoding, UCNV_TO_U_CALLBACK_STOP, out, error);
}

bool decode_text_loosely(const char *data, size_t size, struct buffer *out, struct error *error)
{
    return decode(data, (int32_t)size, NULL, UCNV_TO_U_CALLBACK_SUBSTITUTE, out, error);
}

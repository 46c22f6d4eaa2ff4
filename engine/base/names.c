#include "engine/base/names.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

/* Marks count as letters, since many scripts cannot be written without them. */
static bool is_allowed(int32_t point, bool is_first)
{
    const utf8proc_property_t *property = utf8proc_get_property(point);
    int category = property->category;
    bool is_letter = category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO;
    bool is_mark = category == UTF8PROC_CATEGORY_MN || category == UTF8PROC_CATEGORY_MC;
    return !property->ignorable &&
           (is_letter || (is_mark && !is_first) || category == UTF8PROC_CATEGORY_ND ||
            point == '_' || point == '-');
}

/* Appends at most `most` letters of `text`, with _ for any that is not allowed. */
static void append_letters(struct buffer *out, const char *text, size_t most)
{
    for (size_t count = 0; *text && count < most; count++) {
        int32_t point;
        ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &point);
        if (size > 0 && is_allowed(point, count == 0))
            buffer_append(out, text, (size_t)size);
        else
            buffer_append_byte(out, '_');
        text += size > 0 ? size : 1;
    }
}

bool name_parse(struct name *name, const char *text, struct error *error)
{
    bool is_short = strlen(text) < NAME_KEY_SIZE;
    char *composed = is_short ? (char *)utf8proc_NFC((const uint8_t *)text) : NULL;
    char *key = composed ? (char *)utf8proc_NFKC_Casefold((const uint8_t *)composed) : NULL;
    struct buffer allowed = {0};
    if (key)
        append_letters(&allowed, composed, NAME_MAX_LETTERS);
    bool valid =
        allowed.size > 0 && strcmp(allowed.data, composed) == 0 && strlen(key) < NAME_KEY_SIZE;
    if (valid) {
        snprintf(name->text, sizeof name->text, "%s", composed);
        snprintf(name->key, sizeof name->key, "%s", key);
    }
    buffer_finish(&allowed);
    free(composed);
    free(key);
    return valid || REFUSE(error, "bad_name",
                           "\"%.80s\" is not a valid name: use 1 to %d letters, digits, _ or -",
                           text, NAME_MAX_LETTERS);
}

static void name_from_parts(struct name *name, const char *stem, const char *suffix)
{
    char *composed = (char *)utf8proc_NFC((const uint8_t *)stem);
    struct buffer text = {0};
    struct error error;
    size_t room = NAME_MAX_LETTERS;
    for (const char *byte = suffix; *byte; byte++)
        room -= (*byte & 0xc0) != 0x80; /* the first of a letter */
    append_letters(&text, composed ? composed : stem, room);
    buffer_append_text(&text, suffix);
    bool valid = name_parse(name, buffer_text(&text), &error);
    buffer_finish(&text);
    free(composed);
    if (!valid) {
        char *fallback = string_format("bot%s", suffix);
        name_parse(name, fallback, &error);
        free(fallback);
    }
}

char *name_fold(const char *text)
{
    char *key = (char *)utf8proc_NFKC_Casefold((const uint8_t *)text);
    return key ? key : string_copy(text);
}

void name_from_text(struct name *name, const char *text)
{
    name_from_parts(name, text, "");
}

void name_from_path(struct name *name, const char *path)
{
    static const char prefix[] = "bot_";
    static const char extension[] = ".lua";
    const char *file = path_file_name(path);
    char *stem =
        string_copy(file + (strncasecmp(file, prefix, strlen(prefix)) ? 0 : strlen(prefix)));
    char *dot = strrchr(stem, '.');
    if (dot && strcasecmp(dot, extension) == 0)
        *dot = '\0';
    name_from_parts(name, stem, "");
    free(stem);
}

void name_add_number(struct name *name, unsigned number)
{
    char suffix[16];
    snprintf(suffix, sizeof suffix, "-%u", number);
    struct name stem = *name;
    name_from_parts(name, stem.text, suffix);
}

void name_add_owner(struct name *name, const char *owner)
{
    struct buffer suffix = {0};
    struct name stem = *name;
    buffer_append_byte(&suffix, '-');
    append_letters(&suffix, owner, NAME_MAX_LETTERS / 2);
    name_from_parts(name, stem.text, suffix.data);
    buffer_finish(&suffix);
}

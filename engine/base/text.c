#include "engine/base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { ESCAPE_SIZE = 4, LONGEST_TYPO = 48 };

static bool is_harmless(int32_t point)
{
    if (point < 0xa0)
        return (point >= ' ' && point < 0x7f) || point == '\n' || point == '\t';
    bool breaks_or_reorders = point >= 0x2028 && point <= 0x202e;
    bool isolates = point >= 0x2066 && point <= 0x2069;
    return !breaks_or_reorders && !isolates;
}

/* The size of the clean character that `text` starts with, or 0. */
static size_t clean_character(const char *text, size_t size)
{
    int32_t point;
    ssize_t length = utf8proc_iterate((const uint8_t *)text, (ssize_t)size, &point);
    return length > 0 && is_harmless(point) ? (size_t)length : 0;
}

bool text_is_clean(const char *text, size_t size)
{
    for (size_t at = 0, length; at < size; at += length) {
        length = clean_character(text + at, size - at);
        if (length == 0)
            return false;
    }
    return true;
}

bool text_append_clean(struct buffer *out, const char *text, size_t size, size_t most)
{
    static const char digits[] = "0123456789abcdef";
    for (size_t at = 0; at < size;) {
        size_t length = clean_character(text + at, size - at);
        if (out->size + (length ? length : ESCAPE_SIZE) > most)
            return false;
        if (length > 0) {
            buffer_append(out, text + at, length);
            at += length;
        } else {
            uint8_t byte = (uint8_t)text[at++];
            char escape[ESCAPE_SIZE] = {'\\', 'x', digits[byte >> 4], digits[byte & 15]};
            buffer_append(out, escape, sizeof escape);
        }
    }
    return true;
}

char *text_clean(const char *text)
{
    struct buffer clean = {0};
    text_append_clean(&clean, text, strlen(text), SIZE_MAX);
    return buffer_release(&clean);
}

size_t text_width(const char *text)
{
    size_t width = 0;
    int32_t point;
    for (ssize_t length;
         *text && (length = utf8proc_iterate((const uint8_t *)text, -1, &point)) > 0;
         text += length)
        width += (size_t)utf8proc_charwidth(point);
    return width;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text);
    size_t tail = strlen(suffix);
    return length >= tail && strcmp(text + length - tail, suffix) == 0;
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool text_to_integer(const char *text, int64_t *value)
{
    char *end;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return end != text && *end == '\0' && errno == 0;
}

bool text_to_real(const char *text, double *value)
{
    char *end;
    *value = strtod(text, &end);
    return end != text && *end == '\0' && isfinite(*value);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours, ignoring case. */
static size_t edit_distance(const char *a, size_t rows, const char *b, size_t columns)
{
    size_t cost[LONGEST_TYPO + 1][LONGEST_TYPO + 1];
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            bool differ = tolower((uint8_t)a[i - 1]) != tolower((uint8_t)b[j - 1]);
            size_t best = smaller(cost[i - 1][j], cost[i][j - 1]) + 1;
            best = smaller(best, cost[i - 1][j - 1] + differ);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = smaller(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[rows][columns];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    size_t typed = strlen(suggestion->typed);
    size_t offered = strlen(candidate);
    if (typed > LONGEST_TYPO || offered > LONGEST_TYPO)
        return;
    size_t distance = edit_distance(suggestion->typed, typed, candidate, offered);
    bool close =
        distance <= 1 + typed / 5 || (typed >= 4 && strcasestr(candidate, suggestion->typed));
    if (close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

static const char *kind_of_character(int32_t point)
{
    if (point == '\t')
        return "a tab";
    if (point == '\n' || point == '\r')
        return "a line break";
    if (point == 0xa0 || point == 0x202f)
        return "a no-break space";
    switch (utf8proc_category(point)) {
    case UTF8PROC_CATEGORY_ZS:
        return "an unusual space";
    case UTF8PROC_CATEGORY_CC:
    case UTF8PROC_CATEGORY_CF:
        return "an invisible character";
    case UTF8PROC_CATEGORY_PD:
        return "a dash in place of a hyphen";
    default:
        return "a character that is not ASCII";
    }
}

struct oddity text_find_oddity(const char *text, size_t size)
{
    struct oddity oddity = {""};
    size_t at = 0;
    while (at < size && text[at] >= ' ' && text[at] <= '~')
        at++;
    int32_t point;
    if (utf8proc_iterate((const uint8_t *)text + at, (ssize_t)(size - at), &point) > 0)
        snprintf(oddity.text, sizeof oddity.text, " (it has %s, U+%04X)", kind_of_character(point),
                 (unsigned)point);
    return oddity;
}

#include "server/cli/local/definitions.h"

#include "engine/base/memory.h"
#include "server/util/json.h"

#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"
#define NAME_LETTERS "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ.:"

static const char keyword[] = "function";

/* Counting from 1. The caller frees it. */
static char *copy_line(const char *text, int64_t number)
{
    for (const char *newline; number > 1 && (newline = strchr(text, '\n')); number--)
        text = newline + 1;
    return string_format("%.*s", number == 1 ? (int)strcspn(text, "\n") : 0, text);
}

/* Like strspn, but it goes back from `end`, and gives the start of the run. */
static const char *back_over(const char *line, const char *end, const char *letters)
{
    while (end > line && strchr(letters, end[-1]))
        end--;
    return end;
}

/* The first that is not part of a longer name. */
static const char *find_keyword(const char *line)
{
    const char *found = strstr(line, keyword);
    while (found && (back_over(line, found, NAME_LETTERS) != found ||
                     strspn(found, NAME_LETTERS) != strlen(keyword)))
        found = strstr(found + 1, keyword);
    return found;
}

/* The NAME of `function NAME` or of `NAME = function`, or NULL. */
static json_t *name_defined(const char *line)
{
    const char *found = find_keyword(line);
    if (!found)
        return NULL;
    const char *start = found + strlen(keyword);
    start += strspn(start, BLANKS);
    const char *end = start + strspn(start, NAME_LETTERS);
    const char *before = back_over(line, found, BLANKS);
    if (start == end && before > line && before[-1] == '=') {
        end = back_over(line, before - 1, BLANKS);
        start = back_over(line, end, NAME_LETTERS);
    }
    return start < end ? json_stringn(start, (size_t)(end - start)) : NULL;
}

void definitions_name_profile(json_t *profile, const struct source *source)
{
    size_t index;
    json_t *row;
    json_array_foreach (profile, index, row) {
        if (json_has(row, "function"))
            continue;
        char *line = copy_line(buffer_text(&source->text), json_get_integer(row, "line"));
        json_t *name = name_defined(line);
        if (name)
            json_object_set_new(row, "function", name);
        free(line);
    }
}

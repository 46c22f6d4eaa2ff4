#include "server/documents/profile.h"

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

static json_t *name_function(const struct function_fuel *function, const struct source *source)
{
    struct source_file file;
    if (function->name[0])
        return json_string(function->name);
    if (!source_find_file(buffer_text(&source->text), function->path, &file))
        return NULL;
    char *line = copy_line(file.text, function->line);
    json_t *name = name_defined(line);
    free(line);
    return name;
}

static int by_fuel(const void *left, const void *right)
{
    const struct function_fuel *a = left;
    const struct function_fuel *b = right;
    int order = (a->fuel < b->fuel) - (a->fuel > b->fuel);
    order = order ? order : strcmp(a->path, b->path);
    return order ? order : a->line - b->line;
}

json_t *profile_describe(const struct report *report, const struct source *source, const char *file)
{
    json_t *profile = json_array();
    size_t count = report->function_count;
    if (count == 0)
        return profile;
    struct function_fuel *sorted = memory_copy(report->functions, count, sizeof *sorted);
    qsort(sorted, count, sizeof *sorted, by_fuel);
    for (const struct function_fuel *function = sorted; function < sorted + count; function++) {
        char *name = source_name_file(file, function->path);
        json_array_append_new(profile, json_pack("{s:o?, s:o, s:i, s:I}", "function",
                                                 name_function(function, source), "file",
                                                 json_clean(name), "line", function->line, "fuel",
                                                 (json_int_t)function->fuel));
        free(name);
    }
    free(sorted);
    return profile;
}

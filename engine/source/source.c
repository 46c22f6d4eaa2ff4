#include "engine/source/source.h"

#include "engine/base/decode.h"
#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <lua.h>
#include <stdio.h>
#include <string.h>

#define EXTENSION ".lua"
#define HEADING_START "\n==> "
#define HEADING_END " <==\n"

bool source_check_size(size_t size, size_t most, struct error *error)
{
    return size <= most ||
           REFUSE(error, "too_large", "the source is %zu bytes, and the limit is %zu (%.5g KiB)",
                  size, most, (double)most / 1024);
}

bool source_decode(struct source *source, const char *data, size_t size, size_t most,
                   struct error *error)
{
    *source = (struct source){0};
    const size_t signature_size = strlen(LUA_SIGNATURE);
    if (size >= signature_size && memcmp(data, LUA_SIGNATURE, signature_size) == 0)
        return REFUSE(error, "bad_source", "this is compiled Lua; a bot must be source text");
    if (!decode_text_loosely(data, size, &source->text, error)) {
        error->code = "bad_source";
        return error_advise(error, "save it as UTF-8");
    }
    buffer_shrink(&source->text);
    source->hash = digest_of(source->text.data, source->text.size);
    return source_check_size(source->text.size, most, error);
}

void source_init(struct source *source, const char *text, size_t size)
{
    *source = (struct source){.hash = digest_of(text, size)};
    buffer_append(&source->text, text, size);
}

void source_finish(struct source *source)
{
    buffer_finish(&source->text);
}

/*
 * With no dot but its extension's, and no slash in front, a path cannot leave its folder. Nor can
 * its heading pass for the start of a string or a comment, and so hide code from tokens.h.
 */
bool source_module_path(const char *name, size_t size, char path[static SOURCE_MAX_PATH + 1])
{
    if (size == 0 || size > SOURCE_MAX_PATH - strlen(EXTENSION) || !text_is_clean(name, size))
        return false;
    snprintf(path, SOURCE_MAX_PATH + 1, "%.*s" EXTENSION, (int)size, name);
    for (size_t i = 0; i < size; i++)
        path[i] = (char)(name[i] == '.' ? '/' : name[i]);
    return path[0] != '/' && path[size - 1] != '/' && !strstr(path, "//") && !strstr(path, "--") &&
           !strpbrk(path, "\t\n\\:<>[\"'");
}

/* The size of the heading that starts at `text`, or 0 if it only looks like one. */
static size_t read_heading(const char *text, char path[static SOURCE_MAX_PATH + 1])
{
    const char *name = text + strlen(HEADING_START);
    size_t size = strcspn(name, ".\n");
    if (!text_starts_with(name + size, EXTENSION HEADING_END) ||
        !source_module_path(name, size, path))
        return 0;
    return (size_t)(name - text) + size + strlen(EXTENSION HEADING_END);
}

static size_t size_before_heading(const char *text)
{
    char path[SOURCE_MAX_PATH + 1];
    const char *heading = strstr(text, HEADING_START);
    while (heading && read_heading(heading, path) == 0)
        heading = strstr(heading + 1, HEADING_START);
    return heading ? (size_t)(heading - text) : strlen(text);
}

struct source_file source_main_file(const char *text)
{
    return (struct source_file){.text = text, .size = size_before_heading(text)};
}

bool source_next_file(struct source_file *file)
{
    const char *heading = file->text + file->size;
    if (!*heading)
        return false;
    file->text = heading + read_heading(heading, file->path);
    file->size = size_before_heading(file->text);
    return true;
}

bool source_find_file(const char *text, const char *path, struct source_file *file)
{
    *file = source_main_file(text);
    while (strcmp(file->path, path) != 0)
        if (!source_next_file(file))
            return false;
    return true;
}

int64_t source_count_lines(const struct source_file *file)
{
    int64_t lines = 1;
    for (size_t i = 0; i < file->size; i++)
        lines += file->text[i] == '\n';
    return lines;
}

struct source_file source_locate(const char *text, int64_t *line)
{
    struct source_file file = source_main_file(text);
    for (int64_t lines; *line > (lines = source_count_lines(&file) + 1) && source_next_file(&file);)
        *line -= lines;
    return file;
}

void source_append_file(struct buffer *text, const struct source_file *file)
{
    if (file->path[0])
        buffer_format(text, HEADING_START "%s" HEADING_END, file->path);
    buffer_append(text, file->text, file->size);
}

char *source_name_file(const char *main, const char *path)
{
    int kept = path[0] ? (int)(path_file_name(main) - main) : (int)strlen(main);
    return string_format("%.*s%s", kept, main, path);
}

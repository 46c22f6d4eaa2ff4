#include "engine/base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void bug_found(const char *file, int line, const char *condition)
{
    fprintf(stderr, "koth: internal error at %s:%d: %s\n", file, line, condition);
    abort();
}

static void *or_die(void *memory)
{
    if (!memory) {
        fputs("koth: out of memory\n", stderr);
        abort();
    }
    return memory;
}

void *memory_zeroed(size_t count, size_t size)
{
    return or_die(calloc(count ? count : 1, size));
}

void *memory_resize(void *memory, size_t count, size_t size)
{
    return or_die(reallocarray(memory, count ? count : 1, size));
}

void *memory_copy(const void *memory, size_t count, size_t size)
{
    return memcpy(memory_resize(NULL, count, size), memory, count * size);
}

char *string_copy(const char *text)
{
    return or_die(strdup(text));
}

char *string_vformat(const char *format, va_list arguments)
{
    char *text;
    return or_die(vasprintf(&text, format, arguments) < 0 ? NULL : text);
}

char *string_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = string_vformat(format, arguments);
    va_end(arguments);
    return text;
}

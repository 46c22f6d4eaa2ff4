/* Allocation for the host. Running out ends the process, so no call here returns NULL. */
#pragma once

#include <stdarg.h>
#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

/* For our own bugs. Unlike assert, it is checked in every build. */
#define REQUIRE(condition) ((condition) ? (void)0 : bug_found(__FILE__, __LINE__, #condition))
_Noreturn void bug_found(const char *file, int line, const char *condition);

/* The caller frees what these return. */
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) void *memory_copy(const void *memory, size_t count, size_t size);
__attribute__((returns_nonnull)) char *string_copy(const char *text);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *string_format(const char *format, ...);
__attribute__((returns_nonnull, format(printf, 1, 0))) char *string_vformat(const char *format,
                                                                            va_list arguments);

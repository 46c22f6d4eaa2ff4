/* Why a call failed, in words that a person can act on. It lives in the caller's storage. */
#pragma once

#include <stdbool.h>

enum { ERROR_MESSAGE_SIZE = 1024 };

struct error {
    const char *code; /* a static string for programs to match, or NULL */
    char message[ERROR_MESSAGE_SIZE];
};

__attribute__((format(printf, 3, 4))) void error_set(struct error *error, const char *code,
                                                     const char *format, ...);

/* Says where an error that is already set arose: "PLACE: message". */
__attribute__((format(printf, 2, 3))) void error_locate(struct error *error, const char *format,
                                                        ...);

/* Adds what to do about an error that is already set: "message; advice". Always false. */
bool error_advise(struct error *error, const char *advice);

/* Each sets the error and is false, so that a failure reads `return FAIL(error, "...")`. */
#define FAIL(error, ...) (error_set(error, NULL, __VA_ARGS__), failure())
#define REFUSE(error, code, ...) (error_set(error, code, __VA_ARGS__), failure())
#define FAILED_AT(error, ...) (error_locate(error, __VA_ARGS__), failure())

static inline bool failure(void)
{
    return false;
}

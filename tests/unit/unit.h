/* cmocka, and the few checks and random choices that the suites share. */
#pragma once

#include "engine/base/memory.h"
#include "engine/base/stream.h"

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* It needs some of the headers above, and does not include them. */
#include <cmocka.h>

/* A failed check jumps out of the test, which cmocka's header does not tell the analyser. */
#ifdef __clang_analyzer__
#undef fail
#undef assert_non_null
#undef assert_true
#define fail() abort()
#define assert_non_null(pointer) REQUIRE(pointer)
#define assert_true(condition) REQUIRE(condition)
#endif

#define assert_within(found, expected, tolerance)                                                  \
    check_within(found, expected, tolerance, __FILE__, __LINE__)
#define assert_close(found, expected) assert_within(found, expected, 1e-9)
#define assert_contains(text, part) check_contains(text, part, __FILE__, __LINE__)

static inline void check_within(double found, double expected, double tolerance, const char *file,
                                int line)
{
    if (!(fabs(found - expected) <= tolerance))
        fail_msg("%s:%d: %.17g is not within %g of %.17g", file, line, found, tolerance, expected);
}

static inline void check_contains(const char *text, const char *part, const char *file, int line)
{
    if (!strstr(text, part))
        fail_msg("%s:%d: \"%s\" is not in \"%s\"", file, line, part, text);
}

static inline struct stream dice_from(const char *seed)
{
    struct stream dice;
    stream_init(&dice, seed, STREAM_FIRST_SEAT);
    return dice;
}

/* From 0 to sides - 1. */
static inline size_t roll(struct stream *dice, size_t sides)
{
    return stream_bits(dice) % sides;
}

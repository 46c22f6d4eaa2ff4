/* The counter against the hook: on the input as a program, and on the program that it chooses. */
#include "tests/counter/both_ways.h"
#include "tests/counter/programs.h"
#include "tests/fuzz/fuzz.h"

#include <stdio.h>

enum { MOST_INSTRUCTIONS = 5000, MOST_CHOICES = 600 };

static void compare(struct buffer *source)
{
    struct comparison found = both_ways_compare(source, MOST_INSTRUCTIONS);
    if (found.difference)
        fprintf(stderr, "%s:\n%s\n", found.difference, buffer_text(source));
    REQUIRE(!found.difference);
    buffer_finish(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct buffer source = {0};
    buffer_append(&source, data, size);
    compare(&source);
    program_write(data, size < MOST_CHOICES ? size : MOST_CHOICES, &source);
    compare(&source);
    return 0;
}

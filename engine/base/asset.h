/* A file that is in memory for as long as the process lasts. */
#pragma once

#include <stddef.h>

struct asset {
    const char *path; /* from the top of the source tree, or lib/NAME/FILE for a library */
    const char *data; /* followed by a NUL */
    size_t size;
};

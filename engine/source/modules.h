/* Finds the modules that a bot requires, and joins them to its source. */
#pragma once

#include "engine/source/source.h"

enum { MODULES_MOST = 64 };

/* The code of a shelf's error for a file that is not there. */
#define MODULE_MISSING "not_found"

/* Where the files beside a bot are kept, such as a folder. */
struct shelf {
    /* Appends the bytes of the file at this path from the bot's folder. */
    bool (*read)(struct shelf *shelf, const char *path, struct buffer *bytes, struct error *error);
};

/*
 * Appends each module that `source` requires and lacks, until it has `most` bytes. With no shelf it
 * only checks that none is lacking. Messages call the main file `main`. After a failure the
 * source still has every module that could be read.
 *
 * A file that uses `require` as a value, as in pcall(require, "name"), is taken to know what it is
 * doing: it gets the modules that there are, and the lack of one is no error.
 */
bool modules_gather(struct source *source, const char *main, struct shelf *shelf, size_t most,
                    struct error *error);

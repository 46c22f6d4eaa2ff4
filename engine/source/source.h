/*
 * A bot's text, in the one form in which it is stored, hashed and loaded. That is its main file,
 * and then each of its modules under a heading, which is not Lua:
 *
 *     local aim = require "lib.aim"
 *
 *     ==> lib/aim.lua <==
 *     return {}
 */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/digest.h"
#include "engine/base/error.h"

enum {
    SOURCE_MAX_SIZE = 16 << 20, /* the most that the limit `source` can be */
    SOURCE_MAX_PATH = 52,       /* so that Lua's messages, which allow 59 bytes, give it whole */
};

struct source {
    struct buffer text; /* UTF-8 with LF line ends */
    struct digest hash; /* of `text` */
};

/* From a file's bytes, whose text may have `most` bytes. The caller finishes `source` either way.
 */
bool source_decode(struct source *source, const char *data, size_t size, size_t most,
                   struct error *error);

/* Refuses a text of `size` bytes that is over the limit. */
bool source_check_size(size_t size, size_t most, struct error *error);

/* The largest file that can hold a text of this size: it is in the widest encoding. */
static inline size_t source_largest_file(size_t most)
{
    return 4 * most + 4;
}

/* From text that source_decode has already produced. */
void source_init(struct source *source, const char *text, size_t size);

void source_finish(struct source *source);

/* One of the files in a source's text, into which it points. */
struct source_file {
    char path[SOURCE_MAX_PATH + 1]; /* from the bot's folder, and empty for the main file */
    const char *text;
    size_t size;
};

struct source_file source_main_file(const char *text);

/* False after the last, and leaves `file` as it was. */
bool source_next_file(struct source_file *file);

bool source_find_file(const char *text, const char *path, struct source_file *file);

/* With the empty one after a last line end. In the whole text, a heading's line comes next. */
int64_t source_count_lines(const struct source_file *file);

/* The file that has this line of the whole text. `*line` becomes its number in that file. */
struct source_file source_locate(const char *text, int64_t *line);

/* Appends a file, under its heading if it is a module. */
void source_append_file(struct buffer *text, const struct source_file *file);

/* The path of the module that `require` knows by this name. False if no module can have it. */
bool source_module_path(const char *name, size_t size, char path[static SOURCE_MAX_PATH + 1]);

/* What messages call a file, if they call the main one `main`. The caller frees it. */
char *source_name_file(const char *main, const char *path);

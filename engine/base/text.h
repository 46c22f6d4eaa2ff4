/* Text from outside: making it safe to show, reading numbers from it, and correcting typos. */
#pragma once

#include "engine/base/buffer.h"

#include <stdint.h>

/*
 * Clean text is valid UTF-8 with no control or direction-changing characters but newline and tab,
 * so it can go into JSON or onto a terminal as it is.
 */
bool text_is_clean(const char *text, size_t size);

/*
 * Appends `text` with each byte of anything unclean written as \xNN. It stops before `out` would
 * pass `most` bytes, and returns whether everything fitted.
 */
bool text_append_clean(struct buffer *out, const char *text, size_t size, size_t most);

/* A clean copy, which the caller frees. */
char *text_clean(const char *text);

/* The columns that clean text takes on a terminal. */
size_t text_width(const char *text);

bool text_starts_with(const char *text, const char *prefix);
bool text_ends_with(const char *text, const char *suffix);

/* Points into `path`, at its last part. */
const char *path_file_name(const char *path);

/* The whole of `text` must be the number. */
bool text_to_integer(const char *text, int64_t *value);
bool text_to_real(const char *text, double *value);

/* Looks for what a mistyped word was meant to be: offer every candidate, then read `best`. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL if nothing came close */
    size_t distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);

/*
 * For a word that looks right and is not: names its first character that is not plain ASCII, as in
 * " (it has a no-break space, U+00A0)". Empty if there is none.
 */
struct oddity {
    char text[80];
};

struct oddity text_find_oddity(const char *text, size_t size);

/* A match as the viewer takes it. docs/replays.md has the form. */
#pragma once

#include "server/documents/describe.h"

/*
 * Appends the film, and takes over `description`, which is from describe_with_reports with the same
 * `files`. Only a bot whose file is not NULL has its log in it. `runs` is the JSON list of its
 * runs.
 */
void film_write(const struct match *match, json_t *description, const char *const files[],
                const struct buffer *runs, struct buffer *out);

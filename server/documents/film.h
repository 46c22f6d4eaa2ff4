/* A match as the viewer takes it. docs/replays.md has the form. */
#pragma once

#include "server/documents/describe.h"

/* Appends the film. Only a bot whose file is not NULL has its log in it. */
bool film_write(const struct match *match, const char *const files[], struct doer *doer,
                struct buffer *out, struct error *error);

/*
 * Appends all that comes before the list of its runs, after which it needs only a '}'. It takes
 * over `description`, which is from describe_with_reports with the same `files`.
 */
void film_write_head(const struct match *match, json_t *description, const char *const files[],
                     struct buffer *out);

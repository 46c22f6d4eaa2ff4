/* Turns a request's text into its values, within limits. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>

enum { REQUEST_MAX_VALUES = 10000 };

/*
 * A quick pass before parsing, which refuses too many values and gives the memory that the rest
 * will take. An "id" that is too large a number for the parser is moved into `long_id`, as text.
 */
bool request_survey(struct buffer *text, size_t *memory, struct buffer *long_id,
                    struct error *error);

/* An object, or NULL. Its strings may hold NULs. */
json_t *request_parse(const struct buffer *text, struct error *error);

/* Refuses a member that has a NUL in any of its strings. */
bool request_check_text(const json_t *request, const char *key, struct error *error);

/* Lists of people and files as CSV. What users wrote stays as it is, and is never a formula. */
#pragma once

#include "engine/base/buffer.h"

#include <jansson.h>

/*
 * A list of lists of cells, the headings first. `rows` are objects, and `columns`, which ends with
 * NULL, names their members. A member that is an object gives a column for each of its own.
 */
json_t *spreadsheet_create(const char *const columns[], const json_t *rows);

/* Appends that as CSV. */
void spreadsheet_write(const char *const columns[], const json_t *rows, struct buffer *out);

/* Only the rows, to follow an earlier part. */
void spreadsheet_continue(const char *const columns[], const json_t *rows, struct buffer *out);

/* One cell, in quotes. */
void spreadsheet_append_text(struct buffer *out, const char *text);

/* Reads a list of people from a CSV file, as spreadsheets save it. */
#pragma once

#include "engine/base/error.h"

#include <jansson.h>

/* Sizes are in bytes. The columns are limited by SHEET_MAX_COLUMNS. */
enum {
    ROSTER_MAX_SIZE = 1 << 20,
    ROSTER_MAX_PEOPLE = 5000,
    ROSTER_MAX_NAME_SIZE = 200, /* of a name, a team or a heading */
    ROSTER_MAX_CELL_SIZE = 1000,
};

/*
 * Gives {people, columns, skipped, is_form}, or NULL with an error that names the row.
 *
 * `people` is {row, name, team, details: {HEADING: text}}, in the file's order. "team" is there
 * only if the file has that column, and names may repeat. `columns` has lists of the headings that
 * gave the "name", the "team" and the "id". `skipped` numbers the rows that a course site adds.
 *
 * `encoding` is NULL for UTF-8, and `chosen` is as for headings_find.
 */
json_t *roster_parse(const char *data, size_t size, const char *encoding, const json_t *chosen,
                     struct error *error);

/*
 * A name or a team as a roster would give it: composed (NFC), trimmed, and with single spaces. It
 * may be empty. The caller frees it. NULL if it is too long or is not clean text.
 */
char *roster_tidy_name(const char *text, struct error *error);

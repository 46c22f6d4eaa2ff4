/* Splits the text of a CSV file into rows of cells. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

enum { SHEET_MAX_COLUMNS = 50, SHEET_NO_COLUMN = -1 };

struct sheet_row {
    size_t number; /* as a spreadsheet shows it, however many lines a cell takes */
    size_t width;  /* up to the last cell that is not empty */
    struct buffer cells[SHEET_MAX_COLUMNS]; /* trimmed */
};

/* Stops the reading by failing. */
typedef bool sheet_visitor(void *context, const struct sheet_row *row, struct error *error);

struct sheet_client {
    bool (*is_header)(void *context, const struct sheet_row *row);
    const char *no_header; /* what to say if no row is one */
    sheet_visitor *visit;
    void *context;
};

/*
 * Visits each row that is not blank. `text` is as decode_text gives it. Some row must be a header,
 * which shows what the separator is. Errors name the row.
 */
bool sheet_read(const char *text, const struct sheet_client *client, struct error *error);

/* Appends UTF-8 without the spaces of any kind at its ends. `squeezes` makes inner runs one. */
void sheet_trim(const char *text, size_t size, bool squeezes, struct buffer *out);

#include "server/documents/spreadsheet.h"

#include "server/util/json.h"

#include <csv.h>
#include <string.h>

/*
 * A spreadsheet that splits on another separator ignores our quotes. So a cell may start after
 * any separator or line end, and any spaces and quotes that follow it.
 */
void spreadsheet_append_text(struct buffer *out, const char *text)
{
    struct buffer cell = {0};
    for (bool may_start = true; *text; text++) {
        if (may_start && strchr("=+-@", *text))
            buffer_append_byte(&cell, '\'');
        buffer_append_byte(&cell, *text);
        may_start = strchr(may_start ? ";|\t\r\n \"" : ";|\t\r\n", *text);
    }
    size_t size = csv_write(NULL, 0, buffer_text(&cell), cell.size);
    buffer_commit(out, csv_write(buffer_reserve(out, size), size, buffer_text(&cell), cell.size));
    buffer_finish(&cell);
}

/* With the comma that follows it. */
static void append_cell(struct buffer *out, const json_t *value)
{
    if (json_is_string(value))
        spreadsheet_append_text(out, json_string_value(value));
    else if (json_is_number(value))
        json_write(value, out);
    buffer_append_byte(out, ',');
}

static void append_row(struct buffer *out, const char *const columns[], json_t *details,
                       const json_t *row)
{
    const char *heading;
    json_t *unused;
    for (const char *const *column = columns; *column; column++) {
        const json_t *value = json_object_get(row, *column);
        if (strcmp(*column, "details") != 0)
            append_cell(out, value);
        else
            json_object_foreach (details, heading, unused)
                append_cell(out, json_object_get(value, heading));
    }
    buffer_truncate(out, out->size - 1);
    buffer_append_text(out, "\r\n");
}

/* A roster may have a column with the name of one of ours. */
static json_t *name_detail(const char *const columns[], const char *heading)
{
    for (const char *const *column = columns; *column; column++)
        if (strcasecmp(*column, heading) == 0)
            return json_sprintf("%s (roster)", heading);
    return json_string(heading);
}

/* Every key of any row's "details", with its heading. */
static json_t *list_details(const char *const columns[], const json_t *rows)
{
    json_t *details = json_object();
    const char *heading;
    json_t *unused;
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_object_foreach (json_object_get(json_array_get(rows, i), "details"), heading, unused)
            if (!json_object_get(details, heading))
                json_object_set_new(details, heading, name_detail(columns, heading));
    return details;
}

void spreadsheet_continue(const char *const columns[], const json_t *rows, struct buffer *out)
{
    json_t *details = list_details(columns, rows);
    for (size_t i = 0; i < json_array_size(rows); i++)
        append_row(out, columns, details, json_array_get(rows, i));
    json_decref(details);
}

void spreadsheet_write(const char *const columns[], const json_t *rows, struct buffer *out)
{
    json_t *details = list_details(columns, rows);
    json_t *headings = json_object();
    for (const char *const *column = columns; *column; column++)
        json_object_set_new(headings, *column, json_string(*column));
    json_object_set_new(headings, "details", details);
    buffer_append_text(out, "\xef\xbb\xbf"); /* without the mark, Excel garbles other scripts */
    append_row(out, columns, details, headings);
    json_decref(headings);
    spreadsheet_continue(columns, rows, out);
}

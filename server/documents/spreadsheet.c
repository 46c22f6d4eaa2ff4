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

/* `nested` has the headings within each column of objects. */
static json_t *list_cells(const char *const columns[], const json_t *nested, const json_t *row)
{
    json_t *cells = json_array();
    for (const char *const *column = columns; *column; column++) {
        json_t *value = json_object_get(row, *column);
        json_t *within = json_object_get(nested, *column);
        const char *key;
        json_t *unused;
        if (!within)
            json_array_append(cells, value ? value : json_null());
        json_object_foreach (within, key, unused)
            json_array_append(cells,
                              json_has(value, key) ? json_object_get(value, key) : json_null());
    }
    return cells;
}

/* A roster or a round may have the name of another column. */
static json_t *name_nested(const char *const columns[], const json_t *nested, const char *column,
                           const char *key)
{
    bool is_taken = false;
    for (const char *const *other = columns; *other; other++)
        is_taken |= strcasecmp(*other, key) == 0 ||
                    (*other != column && json_has(json_object_get(nested, *other), key));
    return is_taken ? json_sprintf("%s (%s)", key, strcmp(column, "details") ? "round" : "roster")
                    : json_string(key);
}

static json_t *list_nested(const char *const columns[], const json_t *rows)
{
    json_t *nested = json_pack("{s:{}}", "details");
    for (const char *const *column = columns; *column; column++) {
        for (size_t i = 0; i < json_array_size(rows); i++) {
            json_t *value = json_object_get(json_array_get(rows, i), *column);
            if (json_is_object(value) && !json_has(nested, *column))
                json_object_set_new(nested, *column, json_object());
            json_t *within = json_object_get(nested, *column);
            const char *key;
            json_t *unused;
            json_object_foreach (value, key, unused)
                if (!json_has(within, key))
                    json_object_set_new(within, key, name_nested(columns, nested, *column, key));
        }
    }
    return nested;
}

json_t *spreadsheet_create(const char *const columns[], const json_t *rows)
{
    json_t *nested = list_nested(columns, rows);
    json_t *headings = json_object();
    for (const char *const *column = columns; *column; column++)
        json_object_set_new(headings, *column, json_string(*column));
    json_object_update(headings, nested);
    json_t *table = json_pack("[o]", list_cells(columns, nested, headings));
    for (size_t i = 0; i < json_array_size(rows); i++)
        json_array_append_new(table, list_cells(columns, nested, json_array_get(rows, i)));
    json_decref(headings);
    json_decref(nested);
    return table;
}

static void append_rows(const char *const columns[], const json_t *rows, size_t first,
                        struct buffer *out)
{
    json_t *table = spreadsheet_create(columns, rows);
    for (size_t i = first; i < json_array_size(table); i++) {
        size_t index;
        const json_t *cell;
        json_array_foreach (json_array_get(table, i), index, cell) {
            buffer_append_text(out, index > 0 ? "," : "");
            if (json_is_string(cell))
                spreadsheet_append_text(out, json_string_value(cell));
            else if (json_is_number(cell))
                json_write(cell, out);
        }
        buffer_append_text(out, "\r\n");
    }
    json_decref(table);
}

void spreadsheet_write(const char *const columns[], const json_t *rows, struct buffer *out)
{
    buffer_append_text(out, "\xef\xbb\xbf"); /* without the mark, Excel garbles other scripts */
    append_rows(columns, rows, 0, out);
}

void spreadsheet_continue(const char *const columns[], const json_t *rows, struct buffer *out)
{
    append_rows(columns, rows, 1, out);
}

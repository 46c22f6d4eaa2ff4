#include "server/documents/workbook.h"

#include "engine/base/memory.h"
#include "server/documents/spreadsheet.h"
#include "server/util/files.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>
#include <xlsxwriter.h>

enum { WIDEST_COLUMN = 40, MARGIN = 2 };

static void write_column(lxw_worksheet *sheet, const json_t *table, lxw_col_t column,
                         lxw_format *heading)
{
    double width = LXW_DEF_COL_WIDTH - MARGIN;
    for (lxw_row_t row = 0; row < json_array_size(table); row++) {
        const json_t *cell = json_array_get(json_array_get(table, row), column);
        if (json_is_number(cell))
            worksheet_write_number(sheet, row, column, json_number_value(cell), NULL);
        if (!json_is_string(cell))
            continue;
        worksheet_write_string(sheet, row, column, json_string_value(cell), row ? NULL : heading);
        width = fmax(width, (double)text_width(json_string_value(cell)));
    }
    worksheet_set_column(sheet, column, column, fmin(width + MARGIN, WIDEST_COLUMN), NULL);
}

/* Debian 12's library writes only to a path. */
bool workbook_write(const char *const columns[], const json_t *rows, struct buffer *out,
                    struct error *error)
{
    int file = memfd_create("workbook", MFD_CLOEXEC);
    char *path = string_format("/proc/self/fd/%d", file);
    json_t *table = spreadsheet_create(columns, rows);
    lxw_workbook *book = workbook_new(path);
    lxw_worksheet *sheet = workbook_add_worksheet(book, "Marks");
    lxw_format *heading = workbook_add_format(book);
    format_set_bold(heading);
    worksheet_freeze_panes(sheet, 1, 0);
    for (size_t i = 0; i < json_array_size(json_array_get(table, 0)) && i < LXW_COL_MAX; i++)
        write_column(sheet, table, (lxw_col_t)i, heading);
    lxw_error status = workbook_close(book);
    bool is_written =
        status == LXW_NO_ERROR
            ? file_read(path, INT32_MAX, out, error)
            : REFUSE(error, "internal", "cannot write a workbook: %s", lxw_strerror(status));
    json_decref(table);
    free(path);
    close(file);
    return is_written;
}

/* A list of people as an .xlsx file, in which text stays text. libxlsxwriter writes it. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/base/error.h"

#include <jansson.h>

#define WORKBOOK_MEDIA_TYPE "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

/* Takes what spreadsheet_create does, and appends to `out`. It needs room for temporary files. */
bool workbook_write(const char *const columns[], const json_t *rows, struct buffer *out,
                    struct error *error);

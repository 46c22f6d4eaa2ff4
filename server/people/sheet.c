#include "server/people/sheet.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <csv.h>
#include <string.h>
#include <utf8proc.h>

#define SEPARATORS ",;\t|"

enum {
    ZERO_WIDTH_SPACE = 0x200b,
    ZERO_WIDTH_NO_BREAK_SPACE = 0xfeff,
};

struct reader {
    struct sheet_row row;
    size_t column;
    sheet_visitor *visit;
    void *context;
    struct error *error;
    bool failed;
};

/* How the file looks when it is split at one separator. */
struct survey {
    const struct sheet_client *client;
    char separator;
    size_t header_row; /* 0 if there is none */
    size_t split_rows; /* those with more than one cell */
    size_t widest;
    struct error complaint; /* for use if there is no header */
};

static bool is_space(int32_t point)
{
    return point == '\t' || point == '\n' || point == ZERO_WIDTH_SPACE ||
           point == ZERO_WIDTH_NO_BREAK_SPACE || utf8proc_category(point) == UTF8PROC_CATEGORY_ZS;
}

void sheet_trim(const char *text, size_t size, bool squeezes, struct buffer *out)
{
    size_t kept = 0; /* the end of the last character that was not a space */
    for (size_t at = 0, length; at < size; at += length) {
        int32_t point;
        ssize_t read = utf8proc_iterate((const uint8_t *)text + at, (ssize_t)(size - at), &point);
        length = read > 0 ? (size_t)read : 1;
        if (read > 0 && is_space(point))
            continue;
        if (kept > 0 && kept < at)
            buffer_append(out, squeezes ? " " : text + kept, squeezes ? 1 : at - kept);
        buffer_append(out, text + at, length);
        kept = at + length;
    }
}

static void end_cell(void *text, size_t size, void *context)
{
    struct reader *reader = context;
    struct buffer cell = {0};
    sheet_trim(text, size, false, &cell);
    reader->column++;
    if (cell.size == 0)
        return;
    if (reader->column > SHEET_MAX_COLUMNS) {
        error_set(reader->error, NULL, "it has a cell in column %zu, and the limit is %d columns",
                  reader->column, SHEET_MAX_COLUMNS);
        reader->failed = true;
        buffer_finish(&cell);
        return;
    }
    reader->row.cells[reader->column - 1] = cell;
    reader->row.width = reader->column;
}

static void clear_row(struct sheet_row *row)
{
    while (row->width > 0)
        buffer_finish(&row->cells[--row->width]);
}

/* Empty, or only a line drawn across the table, such as --- or Markdown's ```. */
static bool is_blank(const struct sheet_row *row)
{
    for (size_t i = 0; i < row->width; i++)
        if (strspn(buffer_text(&row->cells[i]), "-=:`") < row->cells[i].size)
            return false;
    return true;
}

static void end_row(int terminator, void *context)
{
    struct reader *reader = context;
    if (!reader->failed && !is_blank(&reader->row))
        reader->failed = !reader->visit(reader->context, &reader->row, reader->error);
    if (reader->failed)
        return;
    clear_row(&reader->row);
    reader->row.number++;
    reader->column = 0;
}

/*
 * False for bad quoting. libcsv is strict only inside a quoted cell, where a stray quote could
 * swallow the rows below. Elsewhere a quote is text, as in Robert "Bob" Smith.
 */
static bool feed(struct csv_parser *parser, const char *text, struct reader *reader)
{
    for (; *text && !reader->failed; text++) {
        csv_set_opts(parser, parser->quoted ? CSV_STRICT : CSV_REPALL_NL);
        if (csv_parse(parser, text, 1, end_cell, end_row, reader) != 1)
            return false;
    }
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    return reader->failed || csv_fini(parser, end_cell, end_row, reader) == 0;
}

static bool split(const char *text, char separator, sheet_visitor *visit, void *context,
                  struct error *error)
{
    struct reader reader = {.row.number = 1, .visit = visit, .context = context, .error = error};
    struct csv_parser parser;
    REQUIRE(csv_init(&parser, 0) == 0);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_blk_size(&parser, strlen(text) + 1); /* or it grows a long cell 128 bytes at a time */
    bool parsed = feed(&parser, text, &reader) ||
                  FAIL(error,
                       "the quote that opens column %zu is not closed at the end of the cell; "
                       "inside quotes, write a quote as \"\"",
                       reader.column + 1);
    csv_free(&parser);
    clear_row(&reader.row);
    return (parsed && !reader.failed) || FAILED_AT(error, "row %zu", reader.row.number);
}

/* In a file with no header, the first of the widest rows was probably meant as one. */
static bool survey_row(void *context, const struct sheet_row *row, struct error *error)
{
    struct survey *survey = context;
    if (survey->header_row == 0 && survey->client->is_header(survey->client->context, row))
        survey->header_row = row->number;
    survey->split_rows += row->width > 1;
    if (row->width <= survey->widest)
        return true;
    survey->widest = row->width;
    struct buffer list = {0};
    for (size_t i = 0; i < row->width; i++)
        if (row->cells[i].size > 0)
            buffer_append_item(&list, row->cells[i].data);
    struct buffer shown = {0};
    bool is_whole = text_append_clean(&shown, list.data, list.size, ERROR_MESSAGE_SIZE / 2);
    error_set(&survey->complaint, NULL, "row %zu: %s; the headings are %s%s", row->number,
              survey->client->no_header, buffer_text(&shown), is_whole ? "" : "...");
    buffer_finish(&shown);
    buffer_finish(&list);
    return true;
}

/* If all else is equal, the higher of two headers is a title, such as "Name, and team". */
static bool fits_better(const struct survey *a, const struct survey *b)
{
    if ((a->header_row > 0) != (b->header_row > 0))
        return a->header_row > 0;
    if (a->split_rows != b->split_rows)
        return a->split_rows > b->split_rows;
    return a->header_row > b->header_row;
}

static struct survey choose_separator(const char *text, const struct sheet_client *client,
                                      const char *separators)
{
    struct survey best = {0};
    for (const char *next = separators; *next; next++) {
        struct survey survey = {client, *next, .complaint.message = "the file is empty"};
        struct error error;
        if (!split(text, *next, survey_row, &survey, &error))
            survey.complaint = error;
        if (next == separators || fits_better(&survey, &best))
            best = survey;
    }
    return best;
}

bool sheet_read(const char *text, const struct sheet_client *client, struct error *error)
{
    /* Excel obeys a first line such as sep=; and does not show it as a row. */
    const size_t at = strlen("sep=");
    bool is_declared = strncasecmp(text, "sep=", at) == 0 && text[at] && text[at + 1] == '\n';
    const char *rows = is_declared ? text + at + 2 : text;
    struct survey survey =
        choose_separator(rows, client, is_declared ? (char[2]){text[at]} : SEPARATORS);
    if (survey.header_row == 0) {
        *error = survey.complaint;
        return false;
    }
    return split(rows, survey.separator, client->visit, client->context, error);
}

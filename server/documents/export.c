#include "server/documents/export.h"

#include "engine/base/memory.h"
#include "server/documents/markdown.h"
#include "server/documents/notes.h"
#include "server/documents/spreadsheet.h"
#include "server/documents/ties.h"
#include "server/util/json.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { IS_TEXT = -1, IS_NOTES = -2 };

static const struct column {
    const char *key;
    int decimals;
} columns[] = {
    {"rank", 0},          {"name", IS_TEXT},   {"owner", IS_TEXT}, {"version", 0},
    {"mean", 3},          {"stddev", 3},       {"wins", 0},        {"losses", 0},
    {"draws", 0},         {"share", 3},        {"rating", 0},      {"rating_low", 0},
    {"rating_high", 0},   {"place", 0},        {"rank_low", 0},    {"rank_high", 0},
    {"move", 0},          {"points", 2},       {"independent", 0}, {"status", IS_TEXT},
    {"copy_of", IS_TEXT}, {"notes", IS_NOTES}, {"points_low", 2},  {"points_high", 2},
};

static const struct column main_columns[] = {
    {"place", 0}, {"name", IS_TEXT}, {"owner", IS_TEXT}, {"mean", 3},   {"stddev", 3},
    {"wins", 0},  {"losses", 0},     {"draws", 0},       {"rating", 0}, {"points", 2},
};

struct layout {
    const struct column *columns;
    size_t count;
};

/* A board that lacks `key` goes without the last few. */
static struct layout lay_out(const json_t *board, struct layout all, const char *key, size_t few)
{
    const json_t *first = json_array_get(json_object_get(board, "standings"), 0);
    return (struct layout){all.columns, all.count - (json_has(first, key) ? 0 : few)};
}

static struct layout full_layout(const json_t *board)
{
    return lay_out(board, (struct layout){columns, COUNT_OF(columns)}, "points_low", 2);
}

struct dialect {
    const char *open, *between, *close;
    void (*append_name)(struct buffer *out, const char *name);
    /* Given a row's notes, and the board's. */
    void (*append_notes)(struct buffer *out, const json_t *own, const json_t *shared);
};

/* `row` is NULL for the headings. */
static void append_row(struct buffer *out, const struct dialect *dialect, struct layout layout,
                       const json_t *board, const json_t *row)
{
    for (size_t i = 0; i < layout.count; i++) {
        const struct column *column = &layout.columns[i];
        buffer_append_text(out, i == 0 ? dialect->open : dialect->between);
        if (!row)
            buffer_append_text(out, column->key);
        else if (column->decimals == IS_TEXT)
            dialect->append_name(out, json_get_text(row, column->key));
        else if (column->decimals == IS_NOTES)
            dialect->append_notes(out, json_object_get(row, "notes"),
                                  json_object_get(board, "notes"));
        else if (json_has(row, column->key))
            buffer_format(out, "%.*f", column->decimals, json_get_number(row, column->key));
    }
    buffer_append_text(out, dialect->close);
}

static void append_rows(struct buffer *out, const struct dialect *dialect, struct layout layout,
                        const json_t *board)
{
    const json_t *standings = json_object_get(board, "standings");
    for (size_t i = 0; i < json_array_size(standings); i++)
        append_row(out, dialect, layout, board, json_array_get(standings, i));
}

/* A spreadsheet would take Mar-1 or sept2 for a date, but not Marvin2. */
static bool looks_like_date(const char *name)
{
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    size_t letters = strcspn(name, "-0123456789");
    const char *numbers = name + letters;
    if (letters < strlen("may") || !*numbers || numbers[strspn(numbers, "-0123456789")])
        return false;
    for (size_t i = 0; i < COUNT_OF(months); i++)
        if (strncasecmp(name, months[i], letters) == 0)
            return true;
    return false;
}

/* It would also take -A1 for a formula, 007 for a number, and TRUE for a value. */
static bool would_be_converted(const char *name)
{
    return name[0] == '-' || isdigit((unsigned char)name[0]) || looks_like_date(name) ||
           strcasecmp(name, "true") == 0 || strcasecmp(name, "false") == 0;
}

/* No true name holds an apostrophe or needs quotes, so a program can safely drop the apostrophe. */
static void append_csv_name(struct buffer *out, const char *name)
{
    if (strpbrk(name, "=+@,;|\"\t\r\n "))
        spreadsheet_append_text(out, name);
    else
        buffer_format(out, "%s%s", would_be_converted(name) ? "'" : "", name);
}

/* A board may come from a folder that anybody wrote. */
static const char *text_of(const json_t *note)
{
    return json_is_string(note) ? json_string_value(note) : "";
}

/* A table has no room for the board's notes, so each row has them. */
static void append_csv_notes(struct buffer *out, const json_t *own, const json_t *shared)
{
    struct buffer notes = {0};
    for (size_t i = 0; i < json_array_size(own); i++)
        buffer_format(&notes, " %s", text_of(json_array_get(own, i)));
    for (size_t i = 0; i < json_array_size(shared); i++)
        buffer_format(&notes, " %s", text_of(json_array_get(shared, i)));
    if (notes.size > 0)
        spreadsheet_append_text(out, notes.data + 1);
    buffer_finish(&notes);
}

void export_csv(const json_t *board, struct buffer *out)
{
    static const struct dialect csv = {"", ",", "\r\n", append_csv_name, append_csv_notes};
    buffer_append_text(out, "\xef\xbb\xbf"); /* without the mark, Excel garbles other scripts */
    append_row(out, &csv, full_layout(board), board, NULL);
    append_rows(out, &csv, full_layout(board), board);
}

static void append_markdown_name(struct buffer *out, const char *name)
{
    for (; *name; name++) {
        if (*name == '_')
            buffer_append_byte(out, '\\');
        buffer_append_byte(out, *name);
    }
}

static void append_markdown_notes(struct buffer *out, const json_t *own, const json_t *shared)
{
    for (size_t i = 0; i < json_array_size(own); i++) {
        buffer_append_text(out, i > 0 ? " " : "");
        append_markdown_name(out, text_of(json_array_get(own, i)));
    }
}

static void append_markdown_bracket(struct buffer *out, const json_t *bracket)
{
    buffer_append_text(out,
                       "\n| tie | stage | bots (seed) and wins | won by |\n|--:|---|---|---|\n");
    size_t index;
    const json_t *tie;
    json_array_foreach (bracket, index, tie) {
        struct tie_words words = ties_put_in_words(tie);
        char *row = string_format("| %zu | %s | %s | %s |\n", index + 1,
                                  json_get_text(tie, "stage"), words.bots, words.through);
        append_markdown_name(out, row);
        free(row);
        free(words.bots);
        free(words.through);
    }
}

static void append_markdown(struct buffer *out, struct layout layout, const json_t *board)
{
    static const struct dialect markdown = {"| ", " | ", " |\n", append_markdown_name,
                                            append_markdown_notes};
    append_row(out, &markdown, layout, board, NULL);
    for (size_t i = 0; i < layout.count; i++)
        buffer_append_text(out, layout.columns[i].decimals < 0 ? "|---" : "|--:");
    buffer_append_text(out, "|\n");
    append_rows(out, &markdown, layout, board);
    const json_t *notes = json_object_get(board, "notes");
    if (json_array_size(notes) > 0) {
        buffer_append_byte(out, '\n');
        append_markdown_notes(out, notes, NULL);
        buffer_append_byte(out, '\n');
    }
    if (json_has(board, "bracket"))
        append_markdown_bracket(out, json_object_get(board, "bracket"));
}

void export_markdown(const json_t *board, struct buffer *out)
{
    append_markdown(out, full_layout(board), board);
}

void export_html(const json_t *board, struct buffer *out)
{
    struct layout all = {main_columns, COUNT_OF(main_columns)};
    struct buffer markdown = {0};
    append_markdown(&markdown, lay_out(board, all, "points", 1), board);
    const char *order = notes_explain_order(board);
    buffer_format(&markdown, "\n%s\n", order ? order : "");
    char *html = markdown_to_html(buffer_text(&markdown));
    buffer_append_text(out, html);
    free(html);
    buffer_finish(&markdown);
}

#include "server/cli/terminal.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_WIDTH = 24 };

static const double REDRAW_SECONDS = 0.1;

static bool has_printed_json;

static bool is_terminal(FILE *out)
{
    const char *kind = getenv("TERM");
    return isatty(fileno(out)) && !(kind && strcmp(kind, "dumb") == 0);
}

static bool wants_colour(FILE *out)
{
    const char *refusal = getenv("NO_COLOR");
    return is_terminal(out) && !(refusal && *refusal);
}

__attribute__((format(printf, 1, 0))) static char *format_clean(const char *format,
                                                                va_list arguments)
{
    char *text = string_vformat(format, arguments);
    char *clean = text_clean(text);
    free(text);
    return clean;
}

void terminal_print(FILE *out, enum style style, const char *format, ...)
{
    static const char *const codes[] = {"0", "1", "2", "1;32", "1;31"};
    va_list arguments;
    va_start(arguments, format);
    char *text = format_clean(format, arguments);
    va_end(arguments);
    if (out != stdout)
        fflush(stdout); /* keeps the two in order when they go to one place */
    if (style != STYLE_PLAIN && wants_colour(out))
        fprintf(out, "\033[%sm%s\033[0m", codes[style], text);
    else
        fputs(text, out);
    free(text);
}

void terminal_print_file(const char *text)
{
    if (!isatty(STDOUT_FILENO)) {
        fputs(text, stdout);
        return;
    }
    for (size_t length; *text; text += length + (text[length] == '\r')) {
        length = strcspn(text, "\r");
        say("%.*s", (int)length, text);
    }
}

void terminal_print_json(const json_t *document)
{
    struct buffer text = {0};
    json_write(document, &text);
    puts(text.data);
    buffer_finish(&text);
    has_printed_json = true;
}

bool terminal_has_printed_json(void)
{
    return has_printed_json;
}

void table_init(struct table *table, const char *headings)
{
    *table = (struct table){.column_count = 1};
    for (const char *bar = headings; (bar = strchr(bar, '|')); bar++)
        table->column_count++;
    REQUIRE(table->column_count <= TABLE_MAX_COLUMNS);
    for (size_t column = 0; column < table->column_count; column++) {
        table->is_right_aligned[column] = *headings == '>';
        headings += *headings == '>';
        size_t length = strcspn(headings, "|");
        table_add(table, "%.*s", (int)length, headings);
        headings += length + 1;
    }
}

void table_add(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *cell = format_clean(format, arguments);
    va_end(arguments);
    size_t *width = &table->widths[table->cell_count++ % table->column_count];
    if (text_width(cell) > *width)
        *width = text_width(cell);
    buffer_append(&table->cells, cell, strlen(cell) + 1);
    free(cell);
}

void table_print(struct table *table)
{
    struct buffer line = {0};
    const char *cell = table->cells.data;
    for (size_t i = 0; i < table->cell_count; i++, cell += strlen(cell) + 1) {
        size_t column = i % table->column_count;
        int gap = (int)(table->widths[column] - text_width(cell));
        int before = table->is_right_aligned[column] ? gap : 0;
        buffer_format(&line, "%*s%s%*s  ", before, "", cell, gap - before, "");
        if (column + 1 < table->column_count)
            continue;
        while (line.size > 0 && line.data[line.size - 1] == ' ')
            buffer_truncate(&line, line.size - 1);
        terminal_print(stdout, i < table->column_count ? STYLE_DIM : STYLE_PLAIN, "%s\n",
                       line.data);
        buffer_truncate(&line, 0);
    }
    buffer_finish(&line);
    buffer_finish(&table->cells);
}

bool terminal_shows_progress(void)
{
    return is_terminal(stderr);
}

void progress_show(struct progress *progress, const char *label, uint64_t done, uint64_t total)
{
    double now = loop_seconds();
    if (progress->started == 0 || done < progress->first_done)
        *progress =
            (struct progress){now, .first_done = done, .seconds_left = progress->seconds_left};
    if (now - progress->drawn < REDRAW_SECONDS || total == 0 || !terminal_shows_progress())
        return;
    progress->drawn = now;

    struct buffer line = {0};
    buffer_format(&line, "\r\033[K%s [", label);
    for (uint64_t cell = 0; cell < BAR_WIDTH; cell++)
        buffer_append_byte(&line, cell < done * BAR_WIDTH / total ? '#' : '.');
    buffer_format(&line, "] %" PRIu64 "/%" PRIu64, done, total);
    double left = progress->seconds_left;
    if (left == 0 && done > progress->first_done && done <= total)
        left = (now - progress->started) / (double)(done - progress->first_done) *
               (double)(total - done);
    long whole = (long)(left + 0.5);
    if (left > 0)
        buffer_format(&line, ", %ld:%02ld left", whole / 60, whole % 60);
    fputs(line.data, stderr);
    buffer_finish(&line);
}

void progress_clear(struct progress *progress)
{
    if (progress->drawn > 0)
        fputs("\r\033[K", stderr);
    *progress = (struct progress){0};
}

/* Writing for people: colour, tables and progress. Pipes and NO_COLOR get plain text. */
#pragma once

#include "engine/base/buffer.h"

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_DIM, STYLE_GOOD, STYLE_BAD };

/* Like fprintf, but whatever is printed is first made harmless (see text.h). */
__attribute__((format(printf, 3, 4))) void terminal_print(FILE *out, enum style style,
                                                          const char *format, ...);
#define say(...) terminal_print(stdout, STYLE_PLAIN, __VA_ARGS__)
#define remark(...) terminal_print(stderr, STYLE_PLAIN, __VA_ARGS__)

/* On standard output: exactly as it is into a file or a pipe, and harmless on a terminal. */
void terminal_print_file(const char *text);

/* The one document of --json. */
void terminal_print_json(const json_t *document);
bool terminal_has_printed_json(void);

enum { TABLE_MAX_COLUMNS = 16 };

struct table {
    size_t column_count;
    bool is_right_aligned[TABLE_MAX_COLUMNS];
    size_t widths[TABLE_MAX_COLUMNS];
    size_t cell_count;
    struct buffer cells; /* each ends with a NUL */
};

/* Headings are separated by '|'. One that starts with '>' has its column aligned right. */
void table_init(struct table *table, const char *headings);

/* Cells fill rows from left to right. */
__attribute__((format(printf, 2, 3))) void table_add(struct table *table, const char *format, ...);

/* Prints it on standard output, and frees it. */
void table_print(struct table *table);

/* A bar with the time left, on standard error if that is a terminal. All zero to begin. */
struct progress {
    double started, drawn;
    uint64_t first_done;
    double seconds_left; /* if the caller knows better than the pace so far; otherwise 0 */
};

bool terminal_shows_progress(void);
void progress_show(struct progress *progress, const char *label, uint64_t done, uint64_t total);
void progress_clear(struct progress *progress);

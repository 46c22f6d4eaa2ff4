/*
 * drawLine, drawCircle and drawText. Shapes are kept as a second log (see log.h), one a line: the
 * kind, four numbers in hundredths, the colour or a dash, and any text.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct lua_State;

enum { SHAPE_COLOUR_SIZE = 24, SHAPE_TEXT_SIZE = 4 * 80 + 1 };

struct drawn_shape {
    const char *kind; /* "line", "circle" or "text" */
    int number_count;
    double numbers[4];
    char colour[SHAPE_COLOUR_SIZE];
    char text[SHAPE_TEXT_SIZE];
};

void drawing_install(struct lua_State *lua);

/* Takes the next whole shape off the text of one of the log's entries. */
bool drawing_next_shape(const char **text, size_t *size, struct drawn_shape *shape);

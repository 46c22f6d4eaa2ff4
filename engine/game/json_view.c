#include "engine/game/json_view.h"

#include "engine/base/memory.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

struct buffer *json_view_begin_value(struct view *view)
{
    struct json_view *json = CONTAINER_OF(view, struct json_view, view);
    if (json->needs_comma)
        buffer_append_byte(json->out, ',');
    json->needs_comma = true;
    if (json->depth > 0 && !json->in_list[json->depth - 1]) {
        buffer_append_byte(json->out, '"');
        buffer_append_text(json->out, view->key);
        buffer_append_text(json->out, "\":");
    }
    return json->out;
}

/* Appends value / 10^decimals. A replay has a million numbers, and printf is slow. */
static void append_fixed(struct buffer *out, int64_t value, int decimals)
{
    char digits[32];
    char *start = digits + sizeof digits;
    uint64_t left = value < 0 ? -(uint64_t)value : (uint64_t)value;
    for (; decimals > 0 && left % 10 == 0; decimals--)
        left /= 10;
    do {
        *--start = (char)('0' + left % 10);
        left /= 10;
        if (--decimals == 0)
            *--start = '.';
    } while (left > 0 || decimals >= 0);
    if (value < 0)
        *--start = '-';
    buffer_append(out, start, (size_t)(digits + sizeof digits - start));
}

static void write_integer(struct view *view, int64_t value)
{
    append_fixed(json_view_begin_value(view), value, 0);
}

static void write_hundredths(struct view *view, double value)
{
    append_fixed(json_view_begin_value(view), llround(value * 100), 2);
}

static void write_exact(struct view *view, double value)
{
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    if (strtod(text, NULL) != value)
        snprintf(text, sizeof text, "%.17g", value);
    buffer_append_text(json_view_begin_value(view), text);
}

static void write_boolean(struct view *view, bool value)
{
    buffer_append_text(json_view_begin_value(view), value ? "true" : "false");
}

static void write_nothing(struct view *view)
{
    buffer_append_text(json_view_begin_value(view), "null");
}

static void write_text(struct view *view, const char *text, size_t size)
{
    struct buffer *out = json_view_begin_value(view);
    buffer_append_byte(out, '"');
    buffer_append(out, text, size);
    buffer_append_byte(out, '"');
}

static void open_container(struct view *view, bool is_list, size_t count)
{
    struct json_view *json = CONTAINER_OF(view, struct json_view, view);
    buffer_append_byte(json_view_begin_value(view), is_list ? '[' : '{');
    REQUIRE(json->depth < VIEW_MAX_DEPTH);
    json->in_list[json->depth++] = is_list;
    json->needs_comma = false;
}

static void close_container(struct view *view)
{
    struct json_view *json = CONTAINER_OF(view, struct json_view, view);
    buffer_append_byte(json->out, json->in_list[--json->depth] ? ']' : '}');
    json->needs_comma = true;
}

struct view *json_view_init(struct json_view *json, struct buffer *out,
                            enum json_precision precision)
{
    *json = (struct json_view){.out = out};
    json->view = (struct view){
        .integer = write_integer,
        .number = precision == JSON_EXACT ? write_exact : write_hundredths,
        .boolean = write_boolean,
        .text = write_text,
        .open = open_container,
        .close = close_container,
        .nothing = write_nothing,
    };
    return &json->view;
}

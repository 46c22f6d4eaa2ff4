#include "engine/game/value.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/game/json_view.h"

#include <math.h>
#include <stdlib.h>

/* NOLINTBEGIN(misc-no-recursion): VALUE_MAX_DEPTH bounds it */

void value_put_boolean(struct buffer *out, bool value)
{
    buffer_append_byte(out, value ? VALUE_TRUE : VALUE_FALSE);
}

void value_put_integer(struct buffer *out, int64_t value)
{
    buffer_append_byte(out, VALUE_INTEGER);
    wire_put_signed(out, value);
}

void value_put_real(struct buffer *out, double value)
{
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    buffer_append_byte(out, VALUE_REAL);
    wire_put_unsigned(out, __builtin_bswap64(bits)); /* so that a round number is short */
}

void value_put_text(struct buffer *out, const char *text, size_t size)
{
    buffer_append_byte(out, VALUE_TEXT);
    wire_put_bytes(out, text, size);
}

void value_put_table(struct buffer *out, size_t items, size_t pairs)
{
    buffer_append_byte(out, VALUE_TABLE);
    wire_put_unsigned(out, items);
    wire_put_unsigned(out, pairs);
}

struct value_head value_read_head(struct wire *in)
{
    struct value_head head = {(enum value_tag)wire_get_unsigned(in, VALUE_TABLE)};
    if (head.tag == VALUE_INTEGER) {
        head.integer = wire_get_signed(in);
    } else if (head.tag == VALUE_REAL) {
        uint64_t bits = __builtin_bswap64(wire_get_unsigned(in, UINT64_MAX));
        memcpy(&head.real, &bits, sizeof bits);
        wire_check(in, !isnan(head.real));
    } else if (head.tag == VALUE_TEXT) {
        head.text = wire_get_bytes(in, in->left, &head.size);
    } else if (head.tag == VALUE_TABLE) {
        head.items = wire_get_unsigned(in, in->left);
        head.pairs = wire_get_unsigned(in, in->left);
    }
    return head;
}

static void skip(struct wire *in, int depth)
{
    struct value_head head = value_read_head(in);
    wire_check(in, head.tag != VALUE_TABLE || depth < VALUE_MAX_DEPTH);
    for (size_t i = 0; i < head.items + head.pairs && !in->broken; i++) {
        if (i >= head.items)
            wire_check(in, value_read_head(in).tag != VALUE_TABLE);
        skip(in, depth + 1);
    }
}

void value_skip(struct wire *in)
{
    skip(in, 0);
}

bool value_is_sound(const void *data, size_t size)
{
    struct wire in = wire_open(data, size);
    value_skip(&in);
    return wire_done(&in);
}

static int by_bytes(const void *left, const void *right)
{
    const struct buffer *a = left;
    const struct buffer *b = right;
    int order = memcmp(a->data, b->data, a->size < b->size ? a->size : b->size);
    return order ? order : (a->size > b->size) - (a->size < b->size);
}

static void settle_table(struct value_head head, struct wire *in, struct buffer *out)
{
    value_put_table(out, head.items, head.pairs);
    for (size_t i = 0; i < head.items; i++)
        value_settle(in, out);
    if (head.pairs == 0)
        return;
    struct buffer *pairs = memory_zeroed(head.pairs, sizeof *pairs);
    for (size_t i = 0; i < 2 * head.pairs; i++)
        value_settle(in, &pairs[i / 2]);
    qsort(pairs, head.pairs, sizeof *pairs, by_bytes);
    for (size_t i = 0; i < head.pairs; i++) {
        buffer_append(out, pairs[i].data, pairs[i].size);
        buffer_finish(&pairs[i]);
    }
    free(pairs);
}

void value_settle(struct wire *in, struct buffer *out)
{
    const uint8_t *start = in->next;
    struct value_head head = value_read_head(in);
    if (head.tag == VALUE_TABLE)
        settle_table(head, in, out);
    else if (head.tag == VALUE_REAL && fabs(head.real) < 0x1p63 && head.real == floor(head.real))
        value_put_integer(out, (int64_t)head.real);
    else
        buffer_append(out, start, (size_t)(in->next - start));
}

void value_write_json_text(const char *text, size_t size, struct buffer *out)
{
    struct buffer clean = {0};
    text_append_clean(&clean, text, size, SIZE_MAX);
    buffer_append_byte(out, '"');
    for (const char *byte = buffer_text(&clean); *byte; byte++) {
        if (strchr("\"\\\n\t", *byte))
            buffer_append_byte(out, '\\');
        buffer_append_byte(out, *byte == '\n' ? 'n' : *byte == '\t' ? 't' : *byte);
    }
    buffer_append_byte(out, '"');
    buffer_finish(&clean);
}

static void write_json_key(struct wire *in, struct buffer *out)
{
    const char *quote = *in->next == VALUE_TEXT ? "" : "\"";
    buffer_append_text(out, quote);
    value_write_json(in, out);
    buffer_format(out, "%s:", quote);
}

static void write_json_table(struct value_head head, struct wire *in, struct buffer *out)
{
    buffer_append_byte(out, head.pairs ? '{' : '[');
    for (size_t i = 0; i < head.items + head.pairs; i++) {
        buffer_append_text(out, i > 0 ? "," : "");
        if (i >= head.items)
            write_json_key(in, out);
        else if (head.pairs)
            buffer_format(out, "\"%zu\":", i + 1);
        value_write_json(in, out);
    }
    buffer_append_byte(out, head.pairs ? '}' : ']');
}

void value_write_json(struct wire *in, struct buffer *out)
{
    struct json_view json;
    struct value_head head = value_read_head(in);
    if (head.tag == VALUE_TABLE)
        write_json_table(head, in, out);
    else if (head.tag == VALUE_TEXT)
        value_write_json_text(head.text, head.size, out);
    else if (head.tag == VALUE_INTEGER)
        view_integer(json_view_init(&json, out, JSON_EXACT), head.integer);
    else if (head.tag == VALUE_REAL && isfinite(head.real))
        view_number(json_view_init(&json, out, JSON_EXACT), head.real);
    else
        buffer_append_text(out, head.tag == VALUE_REAL ? "null" : head.tag ? "true" : "false");
}

/* NOLINTEND(misc-no-recursion) */

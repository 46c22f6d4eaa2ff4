/*
 * Plain Lua data as bytes: how a view or an action passes from one Lua state to another, into a
 * replay, or to a browser. A value is a tag, and then what the tag says.
 */
#pragma once

#include "engine/base/wire.h"

enum value_tag {
    VALUE_FALSE,
    VALUE_TRUE,
    VALUE_INTEGER, /* signed */
    VALUE_REAL,    /* the bits of a double */
    VALUE_TEXT,    /* counted bytes */
    VALUE_TABLE,   /* a count of items, a count of pairs, the items, and each key and its value */
};

enum { VALUE_MAX_DEPTH = 32 };

void value_put_boolean(struct buffer *out, bool value);
void value_put_integer(struct buffer *out, int64_t value);
void value_put_real(struct buffer *out, double value);
void value_put_text(struct buffer *out, const char *text, size_t size);
void value_put_table(struct buffer *out, size_t items, size_t pairs);

/* A value without what it holds. */
struct value_head {
    enum value_tag tag;
    int64_t integer;
    double real;
    const char *text;
    size_t size, items, pairs;
};

struct value_head value_read_head(struct wire *in);

/* Reads past one value. The wire breaks if it is none, is too deep, or has a NaN or a table as a
 * key. */
void value_skip(struct wire *in);

/* Whether the bytes are one such value and no more. Whatever follows takes only those that are. */
bool value_is_sound(const void *data, size_t size);

/* Appends the one form that equal values have: whole numbers as integers, and keys in order. */
void value_settle(struct wire *in, struct buffer *out);

/* Appends clean JSON, on one line. A table is a list unless it has pairs, and infinity is null. */
void value_write_json(struct wire *in, struct buffer *out);
void value_write_json_text(const char *text, size_t size, struct buffer *out);

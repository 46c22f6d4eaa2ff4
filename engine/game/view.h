/*
 * Where a game describes its state. The same calls build a Lua value for a bot, JSON for a trace
 * or the bytes behind a match's hash, so a game needs only one description.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { VIEW_MAX_DEPTH = 8 };

struct view {
    void (*integer)(struct view *view, int64_t value);
    void (*number)(struct view *view, double value);
    void (*boolean)(struct view *view, bool value);
    void (*text)(struct view *view, const char *text, size_t size);
    void (*open)(struct view *view, bool is_list, size_t count);
    void (*close)(struct view *view);
    void (*nothing)(struct view *view);
    const char *key; /* of the next value, inside a record */
};

static inline void view_integer(struct view *view, int64_t value)
{
    view->integer(view, value);
}

/* The value must be finite. */
static inline void view_number(struct view *view, double value)
{
    view->number(view, value);
}

static inline void view_boolean(struct view *view, bool value)
{
    view->boolean(view, value);
}

/* The text must be printable ASCII with no quote or backslash. */
static inline void view_text(struct view *view, const char *text, size_t size)
{
    view->text(view, text, size);
}

static inline void view_word(struct view *view, const char *word)
{
    view->text(view, word, strlen(word));
}

/* nil to a bot, and null in JSON. Not for an item of a list, where Lua would take it for the end.
 */
static inline void view_nothing(struct view *view)
{
    view->nothing(view);
}

static inline void view_list(struct view *view, size_t count)
{
    view->open(view, true, count);
}

static inline void view_record(struct view *view, size_t count)
{
    view->open(view, false, count);
}

/* Ends the innermost list or record. */
static inline void view_close(struct view *view)
{
    view->close(view);
}

/* Names the next value of a record: view_number(view_key(view, "x"), x). A key has up to 40 bytes.
 */
static inline struct view *view_key(struct view *view, const char *key)
{
    view->key = key;
    return view;
}

/* A view that writes JSON text. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/game/view.h"

enum json_precision {
    JSON_EXACT,      /* numbers read back to the same bits */
    JSON_HUNDREDTHS, /* enough for drawing */
};

struct json_view {
    struct view view;
    struct buffer *out;
    size_t depth;
    bool needs_comma;
    bool in_list[VIEW_MAX_DEPTH];
};

/* Returns the view to write one value to. */
struct view *json_view_init(struct json_view *json, struct buffer *out,
                            enum json_precision precision);

/* For a caller who has a value as JSON already: gives the buffer, ready for it to be appended. */
struct buffer *json_view_begin_value(struct view *view);

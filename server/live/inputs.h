/* A player's inputs that have yet to go to the worker, oldest first. All zero is an empty queue. */
#pragma once

#include "engine/live/exchange.h"
#include "server/util/list.h"

struct inputs {
    struct list waiting;
    uint32_t least_move_step; /* a move that names an earlier step is a repeat */
};

void inputs_finish(struct inputs *inputs);

/* Refuses a repeated move, and any input while too many are waiting. */
bool inputs_add(struct inputs *inputs, const struct input *input, bool is_move,
                struct error *error);

/* Moves up to `most` of them to `out`, encoded. */
void inputs_take(struct inputs *inputs, size_t most, struct buffer *out);

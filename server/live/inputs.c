#include "server/live/inputs.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MOST_WAITING = 256 };

struct waiting_input {
    struct link link;
    struct buffer encoded;
};

void inputs_finish(struct inputs *inputs)
{
    struct buffer dropped = {0};
    inputs_take(inputs, SIZE_MAX, &dropped);
    buffer_finish(&dropped);
}

bool inputs_add(struct inputs *inputs, const struct input *input, bool is_move, struct error *error)
{
    if (inputs->waiting.count == MOST_WAITING)
        return REFUSE(error, "busy", "%d inputs are waiting for the game already", MOST_WAITING);
    if (is_move && input->step != INPUT_NOW) {
        if (input->step < inputs->least_move_step)
            return REFUSE(error, "conflict", "a move for step %" PRIu32 " was taken already",
                          inputs->least_move_step - 1);
        inputs->least_move_step = input->step + 1;
    }
    struct waiting_input *waiting = memory_zeroed(1, sizeof *waiting);
    input_encode(input, &waiting->encoded);
    list_append(&inputs->waiting, &waiting->link);
    return true;
}

void inputs_take(struct inputs *inputs, size_t most, struct buffer *out)
{
    for (struct waiting_input *next;
         most > 0 && (next = LIST_POP(&inputs->waiting, struct waiting_input)); most--) {
        buffer_append(out, next->encoded.data, next->encoded.size);
        buffer_finish(&next->encoded);
        free(next);
    }
}

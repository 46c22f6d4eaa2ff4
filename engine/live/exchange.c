#include "engine/live/exchange.h"

#include "engine/base/text.h"

static const double SHORTEST_STEP_SECONDS = 0.001, LONGEST_STEP_SECONDS = 60;

void input_encode(const struct input *input, struct buffer *out)
{
    const struct orders *orders = &input->orders;
    wire_put_unsigned(out, input->step);
    wire_put_unsigned(out, orders->has_ignored);
    wire_put_bytes(out, orders->value, orders->value_size);
    wire_put_unsigned(out, orders->count);
    for (const struct order *order = orders->items; order < orders->items + orders->count;
         order++) {
        wire_put_signed(out, order->word);
        if (order->word == ORDER_NUMBER)
            wire_put_bytes(out, &order->number, sizeof order->number);
    }
}

void input_decode(struct input *input, const struct game *game, struct wire *in)
{
    struct orders *orders = &input->orders;
    orders_clear(orders);
    input->step = (uint32_t)wire_get_unsigned(in, INPUT_NOW);
    orders->has_ignored = wire_get_unsigned(in, true);
    size_t size;
    const char *value = wire_get_bytes(in, ORDERS_MAX_VALUE, &size);
    if (size > 0)
        orders_set_value(orders, value, size);
    for (size_t left = wire_get_unsigned(in, ORDERS_MAX); left > 0; left--) {
        int64_t word = wire_get_signed(in);
        double number;
        if (word == ORDER_NUMBER) {
            wire_get_exactly(in, &number, sizeof number);
            orders_add_number(orders, number, game->max_numbers);
        } else if (wire_check(in, (uint64_t)word < game->word_count)) {
            orders_add_word(orders, (int)word);
        }
    }
}

void update_encode(const struct update *update, struct buffer *out)
{
    wire_put_unsigned(out, update->first_scene);
    wire_put_bytes(out, &update->step_seconds, sizeof update->step_seconds);
    wire_put_unsigned(out, update->takes_turns);
    wire_put_unsigned(out, update->awaits_player);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        wire_put_signed(out, update->points[seat]);
}

void update_decode(struct update *update, struct wire *in)
{
    update->first_scene = (uint32_t)wire_get_unsigned(in, GAME_MAX_STEPS + 1);
    wire_get_exactly(in, &update->step_seconds, sizeof update->step_seconds);
    wire_check(in, update->step_seconds >= SHORTEST_STEP_SECONDS &&
                       update->step_seconds <= LONGEST_STEP_SECONDS);
    update->takes_turns = wire_get_unsigned(in, true);
    update->awaits_player = wire_get_unsigned(in, true);
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        update->points[seat] = wire_get_signed(in);
}

void frame_finish(struct frame *frame)
{
    buffer_finish(&frame->stage);
    buffer_finish(&frame->scene);
}

void frame_encode(const struct frame *frame, struct buffer *out)
{
    wire_put_buffer(out, &frame->stage);
    wire_put_buffer(out, &frame->scene);
}

static void get_line(struct wire *in, struct buffer *line)
{
    wire_get_buffer(in, in->left, line);
    wire_check(in, text_is_clean(line->data, line->size) && !strchr(buffer_text(line), '\n'));
}

void frame_decode(struct frame *frame, struct wire *in)
{
    *frame = (struct frame){0};
    get_line(in, &frame->stage);
    get_line(in, &frame->scene);
    wire_check(in, frame->scene.size > 0);
}

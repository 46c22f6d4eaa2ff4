#include "engine/replay/trace.h"

#include "engine/game/json_view.h"
#include "engine/game/value.h"

enum { PIECE_SIZE = 1 << 20, LARGEST = 1 << 30, LARGEST_DEFLATED = 64 << 20 };

void trace_action(const struct game *game, const struct action *action, struct view *view)
{
    struct orders orders;
    game_decode(game, action, &orders);
    if (game->takes_values) {
        struct wire value = wire_open(orders.value, orders.value_size);
        if (value.left > 0)
            value_write_json(&value, json_view_begin_value(view));
        else
            view_nothing(view);
        return;
    }
    view_list(view, orders.count);
    for (const struct order *order = orders.items; order < orders.items + orders.count; order++) {
        if (order->word == ORDER_NUMBER)
            view_number(view, order->number);
        else
            view_word(view, game->words[order->word]);
    }
    view_close(view);
}

/* `actions` is NULL for the last line. */
static void write_line(const struct play *play, uint32_t run, const struct action actions[],
                       struct buffer *out)
{
    const struct game *game = play->game;
    struct json_view json;
    struct view *view = json_view_init(&json, out, JSON_EXACT);
    view_record(view, 3);
    if (game->seats == 1)
        view_integer(view_key(view, "run"), run);
    play_observe(play, view_key(view, "state"));
    if (actions) {
        view_list(view_key(view, "actions"), (size_t)game->seats);
        for (int seat = 0; seat < game->seats; seat++)
            trace_action(game, &actions[seat], view);
        view_close(view);
    }
    view_close(view);
    buffer_append_byte(out, '\n');
}

/* Empties `lines`. False if the trace has grown too large. */
static bool add_piece(struct deflated *trace, struct buffer *lines)
{
    struct deflated piece = deflated_of(lines->data, lines->size);
    buffer_append(&trace->blocks, piece.blocks.data, piece.blocks.size);
    checksums_add(&trace->plain, &piece.plain);
    deflated_finish(&piece);
    buffer_truncate(lines, 0);
    return trace->plain.size <= LARGEST && trace->blocks.size <= LARGEST_DEFLATED;
}

void trace_run(struct playback *playback, uint32_t number, struct deflated *trace)
{
    struct buffer lines = {0};
    bool fits = true;
    *trace = (struct deflated){.plain = CHECKSUMS_OF_NOTHING};
    for (const struct action *actions; fits && (actions = playback_next(playback));) {
        write_line(&playback->play, number, actions, &lines);
        play_step(&playback->play, actions);
        fits = lines.size < PIECE_SIZE || add_piece(trace, &lines);
    }
    write_line(&playback->play, number, NULL, &lines);
    if (!fits || !add_piece(trace, &lines))
        deflated_finish(trace);
    buffer_finish(&lines);
}

#include "engine/replay/trace.h"

#include "engine/game/json_view.h"
#include "engine/replay/playback.h"

void trace_actions(const struct game *game, const struct action actions[], struct view *view)
{
    view_list(view, (size_t)game->seats);
    for (int seat = 0; seat < game->seats; seat++) {
        struct orders orders;
        game_decode(game, &actions[seat], &orders);
        view_list(view, orders.count);
        for (const struct order *order = orders.items; order < orders.items + orders.count;
             order++) {
            if (order->word == ORDER_NUMBER)
                view_number(view, order->number);
            else
                view_word(view, game->words[order->word]);
        }
        view_close(view);
    }
    view_close(view);
}

/* `actions` is NULL for the last line. */
static void write_line(const struct play *play, int run, const struct action actions[], FILE *out)
{
    struct buffer line = {0};
    struct json_view json;
    struct view *view = json_view_init(&json, &line, JSON_EXACT);
    view_record(view, 3);
    if (play->game->seats == 1)
        view_integer(view_key(view, "run"), run);
    play_observe(play, view_key(view, "state"));
    if (actions)
        trace_actions(play->game, actions, view_key(view, "actions"));
    view_close(view);
    fprintf(out, "%s\n", line.data);
    buffer_finish(&line);
}

bool trace_write(const struct replay *replay, FILE *out, struct error *error)
{
    bool sound = true;
    for (int run = 0; run < replay_run_count(replay) && sound; run++) {
        struct playback playback;
        struct action actions[GAME_MAX_SEATS];
        sound = playback_init(&playback, &replay->setting.rules, replay->seed, &replay->runs[run],
                              error);
        while (sound && playback_peek(&playback, actions)) {
            write_line(&playback.play, run, actions, out);
            play_step(&playback.play, actions);
        }
        if (sound)
            write_line(&playback.play, run, NULL, out);
        playback_finish(&playback);
    }
    return sound;
}

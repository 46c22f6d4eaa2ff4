#include "engine/replay/film.h"

#include "engine/game/json_view.h"
#include "engine/replay/playback.h"

void film_write_scene(const struct play *play, struct buffer *out)
{
    struct json_view json;
    play->game->scene(play->state, json_view_init(&json, out, JSON_HUNDREDTHS));
}

#define RUN_ENDING "]}"

void film_write_opening(const struct play *play, struct buffer *out)
{
    struct json_view json;
    buffer_format(out,
                  "{\"step_seconds\":%g,\"stage\":", play->game->pace(play->state).step_seconds);
    play->game->stage(play->state, json_view_init(&json, out, JSON_HUNDREDTHS));
    buffer_append_text(out, ",\"scenes\":[");
    film_write_scene(play, out);
    buffer_append_text(out, RUN_ENDING);
}

static void write_run(struct playback *playback, struct buffer *out)
{
    struct play *play = &playback->play;
    film_write_opening(play, out);
    buffer_truncate(out, out->size - strlen(RUN_ENDING));
    for (struct action actions[GAME_MAX_SEATS]; playback_peek(playback, actions);) {
        play_step(play, actions);
        buffer_append_byte(out, ',');
        film_write_scene(play, out);
    }
    buffer_append_text(out, RUN_ENDING);
}

bool film_write_runs(const struct replay *replay, struct buffer *out, struct error *error)
{
    bool sound = true;
    for (int run = 0; run < replay_run_count(replay) && sound; run++) {
        if (replay->runs[run].steps > FILM_MAX_STEPS)
            return REFUSE(error, "too_large", "a run of over %d steps is too long to show",
                          FILM_MAX_STEPS);
        struct playback playback;
        sound = playback_init(&playback, &replay->setting.rules, replay->seed, &replay->runs[run],
                              error);
        buffer_append_byte(out, run == 0 ? '[' : ',');
        if (sound)
            write_run(&playback, out);
        playback_finish(&playback);
    }
    buffer_append_byte(out, ']');
    return sound;
}

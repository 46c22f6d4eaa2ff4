#include "engine/replay/film.h"

#include "engine/game/json_view.h"
#include "engine/replay/playback.h"

#include <inttypes.h>

void film_write_stage(const struct play *play, int seat, struct buffer *out)
{
    struct json_view json;
    play->game->stage(play->state, seat, json_view_init(&json, out, JSON_HUNDREDTHS));
}

void film_write_scene(const struct play *play, int seat, struct buffer *out)
{
    struct json_view json;
    play->game->scene(play->state, seat, json_view_init(&json, out, JSON_HUNDREDTHS));
}

void film_run_finish(struct film_run *run)
{
    buffer_finish(&run->stage);
    buffer_finish(&run->scenes);
    buffer_finish(&run->stage_changes);
}

void film_run_write(const struct film_run *run, struct buffer *out)
{
    buffer_format(out, "{\"step_seconds\":%g,\"stage\":", run->step_seconds);
    buffer_append(out, run->stage.data, run->stage.size);
    buffer_append_text(out, ",\"scenes\":[");
    buffer_append(out, run->scenes.data, run->scenes.size);
    buffer_append_text(out, "],\"stage_changes\":[");
    buffer_append(out, run->stage_changes.data, run->stage_changes.size);
    buffer_append_text(out, "]}");
}

bool film_too_large(struct error *error)
{
    return REFUSE(error, "too_large", "a run of over %d steps or %d MiB is too long to show",
                  FILM_MAX_STEPS, FILM_MAX_SIZE >> 20);
}

static void add_stage_change(const struct play *play, struct buffer *changes)
{
    buffer_format(changes, "%s[%" PRIu32 ",", changes->size ? "," : "", play->steps);
    film_write_stage(play, GAME_SPECTATOR, changes);
    buffer_append_byte(changes, ']');
}

/* False, with nothing appended, if the film would be too large. */
static bool write_run(struct playback *playback, struct buffer *out)
{
    struct play *play = &playback->play;
    const struct game *game = play->game;
    struct film_run run = {.step_seconds = game->pace(play->state).step_seconds};
    film_write_stage(play, GAME_SPECTATOR, &run.stage);
    film_write_scene(play, GAME_SPECTATOR, &run.scenes);

    bool fits = playback->run->steps <= FILM_MAX_STEPS;
    for (struct action actions[GAME_MAX_SEATS]; fits && playback_peek(playback, actions);) {
        int level = game_level(game, play->state);
        play_step(play, actions);
        if (game_level(game, play->state) != level)
            add_stage_change(play, &run.stage_changes);
        buffer_append_byte(&run.scenes, ',');
        film_write_scene(play, GAME_SPECTATOR, &run.scenes);
        fits = run.scenes.size + run.stage_changes.size <= FILM_MAX_SIZE;
    }
    if (fits)
        film_run_write(&run, out);
    film_run_finish(&run);
    return fits;
}

bool film_write_runs(const struct replay *replay, struct buffer *out, struct error *error)
{
    bool written = true;
    for (int run = 0; run < replay_run_count(replay) && written; run++) {
        struct playback playback;
        buffer_append_byte(out, run == 0 ? '[' : ',');
        written = playback_init(&playback, &replay->setting.rules, replay->seed, &replay->runs[run],
                                error) &&
                  (write_run(&playback, out) || film_too_large(error));
        playback_finish(&playback);
    }
    buffer_append_byte(out, ']');
    return written;
}

void film_do_job(const struct job *job, struct result *result)
{
    *result = (struct result){0};
    struct playback playback;
    struct buffer film = {0};
    struct error error;
    bool sound = playback_init(&playback, &job->setting->rules, job->seed, job->script, &error);
    if (sound && (job->kind == JOB_CHECK || write_run(&playback, &film)))
        sound = playback_conclude(&playback, &error);
    if (!sound)
        buffer_append_text(&result->flaw, error.message);
    else if (film.size > 0)
        result->film = deflated_of(film.data, film.size);
    buffer_finish(&film);
    playback_finish(&playback);
}

#include "engine/replay/film.h"

#include "engine/game/json_view.h"
#include "engine/replay/trace.h"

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

/* To find out whether a game can show it to a person who plays. */
static void try_scene(const struct play *play, int seat)
{
    struct buffer scene = {0};
    film_write_scene(play, seat, &scene);
    buffer_finish(&scene);
}

/* In one step. The seats of a larger table take turns. */
enum { SEATS_TRIED = 3 };

/* False, with nothing appended, if the film would be too large. */
static bool write_run(struct playback *playback, bool inspects, struct buffer *out)
{
    struct play *play = &playback->play;
    const struct game *game = play->game;
    struct film_run run = {.step_seconds = game->pace(play->state).step_seconds};
    film_write_stage(play, GAME_SPECTATOR, &run.stage);
    film_write_scene(play, GAME_SPECTATOR, &run.scenes);

    bool fits = playback->run->steps <= FILM_MAX_STEPS;
    for (const struct action *actions; fits && (actions = playback_next(playback));) {
        int level = game_level(game, play->state);
        play_step(play, actions);
        if (game_level(game, play->state) != level)
            add_stage_change(play, &run.stage_changes);
        for (int i = 0; i < game->seats && i < SEATS_TRIED && inspects; i++)
            try_scene(play,
                      (int)((play->steps * SEATS_TRIED + (uint32_t)i) % (uint32_t)game->seats));
        buffer_append_byte(&run.scenes, ',');
        film_write_scene(play, GAME_SPECTATOR, &run.scenes);
        fits = run.scenes.size + run.stage_changes.size <= FILM_MAX_SIZE;
    }
    if (fits)
        film_run_write(&run, out);
    film_run_finish(&run);
    return fits;
}

/* A run that does not verify still has its film, for a caller who knows that it was cut short. */
void film_do_job(const struct job *job, struct result *result)
{
    *result = (struct result){0};
    struct playback playback;
    struct buffer film = {0};
    struct error error;
    bool sound = playback_init(&playback, &job->setting->rules, job->seed, job->script, &error);
    if (sound && job->kind == JOB_TRACE)
        trace_run(&playback, job->run, &result->film);
    if (sound && (job->kind != JOB_FILM || write_run(&playback, job->inspects, &film)))
        sound = playback_conclude(&playback, &error);
    struct game_health health = playback.play.state
                                    ? game_health(job_game(job), playback.play.state)
                                    : (struct game_health){0};
    result_take_health(result, health);
    if (health.fault)
        deflated_finish(&result->film);
    else if (film.size > 0)
        result->film = deflated_of(film.data, film.size);
    if (!sound && !health.fault)
        buffer_append_text(&result->flaw, error.message);
    buffer_finish(&film);
    playback_finish(&playback);
}

static bool do_here(struct doer *doer, const struct job *job, struct result *result,
                    struct error *error)
{
    film_do_job(job, result);
    return true;
}

struct doer film_doer_here = {do_here};

bool film_shoot(const struct replay *replay, int run, enum job_kind kind, struct doer *doer,
                struct deflated *film, struct error *error)
{
    struct result result = {0};
    struct job job = replay_job(replay, run, kind);
    bool is_done = doer->run(doer, &job, &result, error);
    if (is_done && result.film.plain.size == 0)
        is_done = result.flaw.size > 0
                      ? REFUSE(error, GAME_FAULT, "the game failed, with the seed %.100s: %s",
                               replay->seed, result.flaw.data)
                  : kind == JOB_FILM
                      ? film_too_large(error)
                      : REFUSE(error, "too_large",
                               "a trace may take 1 GiB, or 64 MiB when it is compressed");
    *film = result.film;
    result.film = (struct deflated){0};
    result_finish(&result);
    return is_done;
}

bool film_write_runs(const struct replay *replay, struct doer *doer, struct buffer *out,
                     struct error *error)
{
    bool written = true;
    for (int run = 0; run < replay_run_count(replay) && written; run++) {
        struct deflated film;
        buffer_append_byte(out, run == 0 ? '[' : ',');
        written = film_shoot(replay, run, JOB_FILM, doer, &film, error);
        struct inflater *inflater = inflater_create(&film);
        written = written &&
                  (inflater_read(inflater, buffer_reserve(out, film.plain.size), film.plain.size) ||
                   FAIL(error, "its film is damaged"));
        buffer_commit(out, written ? film.plain.size : 0);
        inflater_destroy(inflater);
        deflated_finish(&film);
    }
    buffer_append_byte(out, ']');
    return written;
}

#include "server/live/live.h"

#include "engine/replay/film.h"
#include "server/documents/faults.h"
#include "server/live/ending.h"
#include "server/util/journal.h"
#include "server/util/loop.h"
#include "server/util/random.h"

#include <inttypes.h>
#include <math.h>
#include <sodium.h>
#include <stdio.h>
#include <stdlib.h>

enum { AUDIENCE_PATIENCE_MS = 15000, WORKER_PATIENCE_MS = 60000, KEEP_ALIVE_MS = 1000 };

static void destroy(struct live *live)
{
    list_remove(live->all, &live->link);
    worker_dismiss(live->worker);
    loop_release(live->timer);
    inputs_finish(&live->inputs);
    match_finish(&live->match);
    free(live);
}

/* Takes over `ending`, and frees the game. */
static void conclude(struct live *live, struct buffer *ending)
{
    if (live->audience)
        live->audience->show(live->audience, "end", ending->data);
    buffer_finish(ending);
    destroy(live);
}

static void fail(struct live *live, const char *code, const char *why)
{
    if (live->opener) {
        struct error error;
        error_set(&error, code, "%s", why);
        live->opener->opened(live->opener, NULL, NULL, &error);
    }
    struct buffer ending = {0};
    ending_write_error(live_game(live), live->update.points, why, &ending);
    conclude(live, &ending);
}

void live_end(struct live *live, const char *why)
{
    fail(live, "busy", why);
}

void live_abandon(struct live *live)
{
    destroy(live);
}

static void on_no_audience(uv_timer_t *timer)
{
    destroy(timer->data);
}

static void on_no_update(uv_timer_t *timer)
{
    live_end(timer->data, "the game's worker stopped answering");
}

/* A game that takes turns gets one move when it waits for it. Any other gets every input. */
static void send_inputs(struct live *live, enum message_kind kind)
{
    struct buffer message = {0};
    message_begin(&message, kind);
    inputs_take(&live->inputs, live->update.takes_turns ? live->update.awaits_player : SIZE_MAX,
                &message);
    worker_send(live->worker, &message);
    live->has_corrected = kind == MESSAGE_CORRECT;
    live->is_stepping = true;
    uv_timer_start(live->timer, on_no_update, WORKER_PATIENCE_MS, 0);
}

static bool stands_still(const struct live *live)
{
    return live->is_paused || (live->update.awaits_player && live->inputs.waiting.count == 0);
}

/* Input that may rewind a game need not wait for the next step. Once a step bounds the cost. */
static bool can_correct(const struct live *live)
{
    return live_game(live)->seats == 1 && !live->update.takes_turns && !live->is_paused &&
           !live->has_result && !live->has_corrected && live->inputs.waiting.count > 0;
}

static void schedule(struct live *live);

static void on_timer(uv_timer_t *timer)
{
    struct live *live = timer->data;
    if (live->has_failed) {
        fail(live, GAME_FAULT, "the game itself failed, and the organiser has been told");
    } else if (live->has_result) {
        struct buffer ending = {0};
        ending_write(&live->match.replay, &ending);
        conclude(live, &ending);
    } else if (!stands_still(live)) {
        send_inputs(live, MESSAGE_STEP);
    } else if (loop_seconds() - live->active_at >= live->silence_seconds) {
        live_end(live, "nothing was played for too long");
    } else {
        /* Each end learns from this whether the other is still there. */
        live->audience->show(live->audience, "idle", "{}");
        schedule(live);
    }
}

static void release_audience(struct live *live)
{
    live->audience->show(live->audience, "detached", "{}");
    live->audience = NULL;
    live->is_detaching = false;
    uv_timer_start(live->timer, on_no_audience, (uint64_t)(live->silence_seconds * 1000), 0);
}

/* Sets the timer for whatever comes next. Call it whenever that may have changed. */
static void schedule(struct live *live)
{
    if (!live->audience || live->is_stepping)
        return;
    if (live->is_detaching && !live->has_result) {
        release_audience(live);
        return;
    }
    double now = loop_seconds();
    if (live->has_result || live->update.awaits_player || live->due < now)
        live->due = now; /* a game that has fallen behind does not race to catch up */
    if (live->due > now && can_correct(live)) {
        send_inputs(live, MESSAGE_CORRECT);
        return;
    }
    bool waits = !live->has_result && stands_still(live);
    uv_timer_start(live->timer, on_timer,
                   waits ? KEEP_ALIVE_MS : (uint64_t)ceil((live->due - now) * 1000), 0);
}

static bool take_opening(struct live *live, struct wire *body)
{
    struct frame frame;
    frame_decode(&frame, body);
    bool is_sound = wire_done(body) && frame.stage.size > 0;
    if (is_sound) {
        struct buffer run = {0};
        film_run_write(&(struct film_run){live->update.step_seconds, frame.stage, frame.scene},
                       &run);
        live->opener->opened(live->opener, live, &run, NULL);
        live->opener = NULL;
        live->scene_count = 1;
        uv_timer_start(live->timer, on_no_audience, AUDIENCE_PATIENCE_MS, 0);
        buffer_finish(&run);
    }
    frame_finish(&frame);
    return is_sound;
}

static bool show_frames(struct live *live, struct wire *body)
{
    struct audience *audience = live->audience;
    if (live->update.first_scene < live->scene_count) {
        char rewind[32];
        live->scene_count = live->update.first_scene;
        snprintf(rewind, sizeof rewind, "{\"step\":%" PRIu32 "}", live->scene_count - 1);
        audience->show(audience, "rewind", rewind);
    }
    for (; body->left > 0 && !body->broken; live->scene_count++) {
        struct frame frame;
        frame_decode(&frame, body);
        if (!body->broken && frame.stage.size > 0)
            audience->show(audience, "stage", frame.stage.data);
        if (!body->broken)
            audience->show(audience, "scene", frame.scene.data);
        frame_finish(&frame);
    }
    return !body->broken;
}

static bool take_update(struct live *live, struct wire *body)
{
    struct update update;
    update_decode(&update, body);
    if (body->broken || !live->is_stepping)
        return false;
    live->update = update;
    live->is_stepping = false;
    if (!live->has_corrected)
        live->due += update.step_seconds;
    live->active_at = loop_seconds();
    return live->opener ? take_opening(live, body) : show_frames(live, body);
}

static bool take_result(struct live *live, struct wire *body)
{
    struct result result;
    struct job job = {&live->match.replay.setting, .kind = JOB_LIVE};
    job_decode_reply(&job, &result, body);
    bool is_sound = wire_done(body) && !live->opener;
    if (is_sound) {
        job.seed = live->match.replay.seed;
        faults_note(live->faults, &job, &result, NULL);
        live->has_failed = result.flaw.size > 0;
        match_take_result(&live->match, 0, &result);
        live->has_result = true;
        live->is_stepping = false;
    }
    result_finish(&result);
    return is_sound;
}

static bool on_message(void *owner, struct message *message)
{
    struct live *live = owner;
    bool is_sound = !live->has_result &&
                    ((message->kind == MESSAGE_UPDATE && take_update(live, &message->body)) ||
                     (message->kind == MESSAGE_RESULT && take_result(live, &message->body)));
    if (is_sound)
        schedule(live);
    return is_sound;
}

static void on_ended(void *owner, const struct worker_end *end)
{
    struct live *live = owner;
    live->worker = NULL;
    if (live->has_result)
        return;
    if (end->complaint)
        journal("worker-trouble", "%s", end->complaint);
    journal("live-game-lost", "game=%s: its worker %s", live_game(live)->name,
            end->crashed ? "crashed" : "has gone");
    fail(live, end->crashed ? "internal" : "busy", "the game's worker has gone");
}

static void send_job(struct live *live, const struct live_options *options)
{
    const struct source *sources[MATCH_MAX_BOTS] = {0};
    for (int seat = 0; seat < live_game(live)->seats; seat++)
        sources[seat] = seat == live->seat ? NULL : &options->sources[seat];
    struct job job = match_job(&live->match, 0, sources);
    job.kind = JOB_LIVE;
    job.assists = options->assists;
    worker_send_job(live->worker, &job);
    live->is_stepping = true;
    uv_timer_start(live->timer, on_no_update, WORKER_PATIENCE_MS, 0);
}

void live_open(uv_loop_t *loop, struct list *all, const struct live_options *options,
               struct live_opener *opener)
{
    static const struct worker_events events = {on_message, on_ended};
    struct live *live = memory_zeroed(1, sizeof *live);
    *live = (struct live){
        .all = all,
        .seat = options->seat,
        .player = options->player,
        .opener = opener,
        .faults = options->faults,
        .timer = loop_timer(loop, live),
        .silence_seconds = (double)options->silence_seconds,
    };
    list_append(all, &live->link);
    random_hex(live->id, sizeof live->id);

    /* 128 bits, so that a player cannot find the seed, and the secrets, from what the game shows.
     */
    struct seed seed;
    random_hex(seed.text, sizeof seed.text);
    match_init(&live->match, options->setting, seed.text, options->names,
               options->setting->rules.game->seats);

    struct error error;
    live->worker = worker_start(loop, options->worker, &events, live, &error);
    if (live->worker)
        send_job(live, options);
    else
        live_end(live, error.message);
}

struct live *live_find(const struct list *all, const char *id, struct error *error)
{
    LIST_EACH (struct live, live, all)
        if (strlen(id) == LIVE_ID_SIZE - 1 && sodium_memcmp(live->id, id, LIVE_ID_SIZE) == 0)
            return live;
    error_set(error, "not_found", "there is no such live game: it may have ended");
    return NULL;
}

/* The next step comes a whole step's time from now. */
static void restart_clock(struct live *live)
{
    live->active_at = loop_seconds();
    live->due = live->active_at + live->update.step_seconds;
    schedule(live);
}

void live_begin(struct live *live, struct audience *audience)
{
    live->audience = audience;
    restart_clock(live);
}

void live_detach(struct live *live)
{
    live->is_detaching = live->audience != NULL;
    schedule(live);
}

bool live_steer(struct live *live, const struct input *input, struct error *error)
{
    bool was_still = stands_still(live);
    if (!inputs_add(&live->inputs, input, live->update.takes_turns, error))
        return false;
    if ((was_still && !stands_still(live)) || can_correct(live))
        schedule(live);
    return true;
}

bool live_pause(struct live *live, bool is_paused, struct error *error)
{
    if (live_game(live)->seats > 1)
        return REFUSE(error, "conflict", "only a game with one seat can pause");
    if (live->is_paused != is_paused) {
        live->is_paused = is_paused;
        restart_clock(live);
    }
    return true;
}

#include "server/live/live.h"

#include "engine/ranking/seeds.h"
#include "engine/replay/film.h"
#include "server/util/json.h"
#include "server/util/loop.h"

#include <math.h>
#include <sodium.h>
#include <stdlib.h>

enum { AUDIENCE_PATIENCE_MS = 15000, BOT_PATIENCE_MS = 60000 };

static void conclude(struct live *live, const char *why, enum forfeit forfeit)
{
    const struct game *game = live->play.game;
    if (live->audience) {
        json_t *scores = json_array();
        for (int seat = 0; seat < game->seats; seat++)
            json_array_append_new(scores, json_integer(game->score(live->play.state, seat).points));
        json_t *ending = json_pack("{s:o, s:s?, s:s?}", "scores", scores, "forfeit",
                                   forfeit ? forfeit_summary(forfeit) : NULL, "error", why);
        struct buffer text = {0};
        json_write(ending, &text);
        live->audience->show(live->audience, "end", &text);
        buffer_finish(&text);
        json_decref(ending);
    }
    list_remove(live->all, &live->link);
    worker_dismiss(live->worker);
    loop_release(live->timer);
    play_finish(&live->play);
    free(live);
}

void live_end(struct live *live, const char *why)
{
    conclude(live, why, FORFEIT_NONE);
}

void live_abandon(struct live *live)
{
    live->audience = NULL;
    live_end(live, NULL);
}

static void on_impatience(uv_timer_t *timer)
{
    live_end(timer->data, "the bot's worker stopped answering");
}

void live_steer(struct live *live, const struct orders *orders)
{
    struct orders merged = *orders;
    for (const struct order *tap = live->tapped.items;
         tap < live->tapped.items + live->tapped.count; tap++)
        if (tap->word != ORDER_NUMBER)
            orders_add_word(&merged, tap->word);
    live->held = *orders;
    live->tapped = merged;
    live->is_freshly_steered = true;
}

static void on_due(uv_timer_t *timer);

/* Steps keep to a fixed beat, but a game that has fallen behind does not race to catch up. */
static void await_next_step(struct live *live)
{
    double now = loop_seconds();
    live->due = fmax(live->due + live->play.game->pace(live->play.state).step_seconds, now);
    uv_timer_start(live->timer, on_due, (uint64_t)ceil((live->due - now) * 1000), 0);
}

static void step(struct live *live)
{
    const struct game *game = live->play.game;
    struct action *action = &live->actions[live->seat];
    *action = (struct action){0};
    game->encode(live->is_freshly_steered ? &live->tapped : &live->held, action);
    live->tapped.count = 0;
    live->is_freshly_steered = live->is_overdue = live->has_bot_acted = false;
    struct buffer bytes = {0};
    if (live->worker) {
        message_encode_turn(live->actions, &bytes);
        worker_send(live->worker, &bytes);
    }
    play_step(&live->play, live->actions);

    film_write_scene(&live->play, &bytes);
    live->audience->show(live->audience, "scene", &bytes);
    buffer_finish(&bytes);
    if (play_is_over(&live->play))
        live_end(live, NULL);
    else
        await_next_step(live);
}

static void on_due(uv_timer_t *timer)
{
    struct live *live = timer->data;
    if (live->forfeit) {
        conclude(live, NULL, live->forfeit);
    } else if (live->worker && !live->has_bot_acted) {
        live->is_overdue = true;
        uv_timer_start(live->timer, on_impatience, BOT_PATIENCE_MS, 0);
    } else {
        step(live);
    }
}

/* A result before the game's end means that the bot has forfeited. */
static bool read_forfeit(struct live *live, struct wire *body)
{
    struct result result;
    result_decode(&result, live->play.game, body);
    live->forfeit = wire_done(body) ? result.run.finishes[!live->seat].forfeit : FORFEIT_NONE;
    result_finish(&result);
    return live->forfeit != FORFEIT_NONE;
}

static bool on_message(void *owner, struct message *message)
{
    struct live *live = owner;
    bool is_sound = message->kind == MESSAGE_RESULT ? read_forfeit(live, &message->body)
                                                    : message_decode_turn(message, live->actions);
    live->has_bot_acted = is_sound;
    if (is_sound && live->is_overdue)
        uv_timer_start(live->timer, on_due, 0, 0);
    return is_sound;
}

static void on_ended(void *owner, const struct worker_end *end)
{
    struct live *live = owner;
    live->worker = NULL;
    if (!live->forfeit)
        live_end(live, "the bot's worker has gone");
}

static bool start_bot(uv_loop_t *loop, struct live *live, const struct live_options *options,
                      const char *seed, struct error *error)
{
    static const struct worker_events events = {on_message, on_ended};
    live->worker = worker_start(loop, options->worker, &events, live, error);
    if (!live->worker)
        return false;
    struct job job = {.setting = options->setting, .seed = seed, .step_limit = JOB_TO_THE_END};
    job.sources[!live->seat] = options->bot;
    struct buffer message = {0};
    message_begin(&message, MESSAGE_JOB);
    job_encode(&job, &message);
    worker_send(live->worker, &message);
    return true;
}

struct live *live_create(uv_loop_t *loop, struct list *all, struct live_options options,
                         struct error *error)
{
    struct live *live = memory_zeroed(1, sizeof *live);
    *live = (struct live){.all = all, .seat = options.seat, .timer = loop_timer(loop, live)};
    uint8_t secret[LIVE_ID_SIZE / 2];
    randombytes_buf(secret, sizeof secret);
    sodium_bin2hex(live->id, sizeof live->id, secret, sizeof secret);
    struct seed seed = seed_at_random();
    play_init(&live->play, &options.setting->rules, seed.text);
    list_append(all, &live->link);
    uv_timer_start(live->timer, on_impatience, AUDIENCE_PATIENCE_MS, 0);
    if (!options.bot || start_bot(loop, live, &options, seed.text, error))
        return live;
    error->code = "busy";
    live_end(live, NULL);
    return NULL;
}

struct live *live_find(const struct list *all, const char *id, struct error *error)
{
    LIST_EACH (struct live, live, all)
        if (strlen(id) == LIVE_ID_SIZE - 1 && sodium_memcmp(live->id, id, LIVE_ID_SIZE) == 0)
            return live;
    error_set(error, "not_found", "there is no such live game: it may have ended");
    return NULL;
}

void live_begin(struct live *live, struct audience *audience)
{
    live->audience = audience;
    live->due = loop_seconds();
    await_next_step(live);
}

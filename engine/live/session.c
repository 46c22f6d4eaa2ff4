#include "engine/live/session.h"

#include "engine/replay/film.h"

/*
 * Enough for a round trip of 100 ms, a picture that trails the game by 50, and the wait for a step.
 * It is a little over 200 ms, so that rounding cannot cost a game its last whole step.
 */
static const double REWIND_SECONDS = 0.201;

/* How many steps a late input may go back. A bot's decisions cannot be taken back. */
static uint32_t rewind_reach(const struct session *session)
{
    const struct play *play = &session->referee->play;
    if (play->game->seats > 1 || play->game->takes_values || session->takes_turns)
        return 0;
    return (uint32_t)(REWIND_SECONDS / play->game->pace(play->state).step_seconds);
}

static void add_frame(const struct session *session, bool with_stage, struct buffer *frames)
{
    const struct play *play = &session->referee->play;
    struct frame frame = {0};
    if (with_stage)
        film_write_stage(play, session->seat, &frame.stage);
    film_write_scene(play, session->seat, &frame.scene);
    frame_encode(&frame, frames);
    frame_finish(&frame);
}

/* Takes over `frames`. */
static void write_update(struct session *session, uint32_t first_scene, struct buffer *frames,
                         struct buffer *out)
{
    const struct play *play = &session->referee->play;
    const struct game *game = play->game;
    struct turn turn = play_is_over(play) ? (struct turn){0} : game_turn(game, play->state);
    if (turn.seats)
        session->takes_turns = turn.waits;
    struct update update = {
        .first_scene = first_scene,
        .step_seconds = game->pace(play->state).step_seconds,
        .takes_turns = session->takes_turns,
        .awaits_player = turn.waits && turn_includes(turn, session->seat),
    };
    for (int seat = 0; seat < game->seats; seat++)
        update.points[seat] = game->score(play->state, seat).points;
    update_encode(&update, out);
    buffer_append(out, frames->data, frames->size);
    buffer_finish(frames);
}

void session_begin(struct session *session, struct referee *referee, const struct job *job,
                   struct result *result, struct buffer *update)
{
    *session = (struct session){
        .referee = referee,
        .timeline.game = job_game(job),
    };
    while (job->sources[session->seat])
        session->seat++;
    struct buffer frames = {0};
    referee_begin_run(referee, job, result);
    add_frame(session, true, &frames);
    write_update(session, 0, &frames, update);
}

/* A game that is over stays open for as long as a late input could still change its ending. */
bool session_prepare(struct session *session)
{
    struct referee *referee = session->referee;
    if (run_is_cut_short(&referee->result->run, referee->play.game))
        return false;
    if (play_is_over(&referee->play))
        return session->timeline.length - referee->play.steps < rewind_reach(session);
    referee_ask_bots(referee, referee->play.next);
    return !run_is_cut_short(&referee->result->run, referee->play.game);
}

static void play_next(struct session *session)
{
    struct play *play = &session->referee->play;
    struct action *action = &play->next[session->seat];
    game_clear_action(play->game, action);
    if (turn_includes(game_turn(play->game, play->state), session->seat)) {
        timeline_read(&session->timeline, play->steps, action);
        if (session->referee->job->assists && play->game->assist)
            play->game->assist(play->state, session->seat, action);
    }
    referee_step(session->referee, play->next);
}

/* States cannot be copied, so the game is played again from its start. */
static void rewind_to(struct session *session, uint32_t step)
{
    const struct job *job = session->referee->job;
    struct play *play = &session->referee->play;
    play_finish(play);
    play_init(play, &job->setting->rules, job->seed);
    while (play->steps < step)
        play_next(session);
}

/* Gives the first step that must be played again, or else the next to be played. */
static uint32_t take_inputs(struct session *session, struct wire *inputs)
{
    const struct play *play = &session->referee->play;
    uint32_t first_step = play->steps;
    while (inputs->left > 0 && !inputs->broken) {
        struct input input;
        input_decode(&input, play->game, inputs);
        uint32_t changed = timeline_apply(&session->timeline, &input, rewind_reach(session));
        first_step = changed < first_step ? changed : first_step;
    }
    return first_step;
}

static void play_from(struct session *session, uint32_t first_step, struct buffer *update)
{
    struct play *play = &session->referee->play;
    if (first_step < play->steps)
        rewind_to(session, first_step);
    struct buffer frames = {0};
    while (play->steps < session->timeline.length && !play_is_over(play)) {
        int level = game_level(play->game, play->state);
        play_next(session);
        add_frame(session, game_level(play->game, play->state) != level, &frames);
    }
    write_update(session, first_step + 1, &frames, update);
}

void session_step(struct session *session, struct wire *inputs, struct buffer *update)
{
    uint32_t first_step = take_inputs(session, inputs);
    timeline_extend(&session->timeline);
    if (session->takes_turns)
        timeline_release(&session->timeline);
    play_from(session, first_step, update);
}

void session_correct(struct session *session, struct wire *inputs, struct buffer *update)
{
    play_from(session, take_inputs(session, inputs), update);
}

void session_end(struct session *session)
{
    referee_end_run(session->referee);
    timeline_finish(&session->timeline);
}

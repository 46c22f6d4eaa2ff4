#include "engine/match/referee.h"

#include "engine/sandbox/sandbox.h"

bool referee_init(struct referee *referee, struct crash_marker *crash_marker, struct error *error)
{
    *referee = (struct referee){.crash_marker = crash_marker};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        referee->sandboxes[seat] = sandbox_create(error);
        if (!referee->sandboxes[seat])
            return false;
    }
    return true;
}

void referee_finish(struct referee *referee)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        sandbox_destroy(referee->sandboxes[seat]);
    *referee = (struct referee){0};
}

/* False if the bot is known to crash at this moment, and has forfeited instead. */
static bool enter_bot(struct referee *referee, int seat, uint32_t moment)
{
    if (referee->job->crashes_at[seat] == moment) {
        referee->result->run.finishes[seat].forfeit = FORFEIT_CRASH;
        buffer_append_text(&referee->result->reports[seat].forfeit_message,
                           "the bot crashed its worker, twice at the same point");
        return false;
    }
    struct crash_marker *crash_marker = referee->crash_marker;
    crash_marker->seat = (uint32_t)seat;
    crash_marker->moment = moment;
    crash_marker->pulse++;
    return true;
}

static void leave_bot(struct referee *referee, int seat, enum forfeit forfeit)
{
    referee->crash_marker->moment = MOMENT_NEVER;
    referee->result->run.finishes[seat].forfeit = forfeit;
}

static void load_bot(struct referee *referee, int seat)
{
    const struct job *job = referee->job;
    struct seating seating = {
        .game = referee->play.game,
        .state = referee->play.state,
        .seat = seat,
        .seed = job->seed,
        .limits = &job->setting->limits,
        .inspects = job->inspects,
        .report = &referee->result->reports[seat],
    };
    if (job->sources[seat] && enter_bot(referee, seat, MOMENT_LOADING))
        leave_bot(referee, seat,
                  sandbox_load(referee->sandboxes[seat], &seating, &job->sources[seat]->text));
}

void referee_begin_run(struct referee *referee, const struct job *job, struct result *result)
{
    *result = (struct result){0};
    referee->job = job;
    referee->result = result;
    play_init(&referee->play, &job->setting->rules, job->seed);
    for (int seat = 0; seat < job_game(job)->seats; seat++)
        load_bot(referee, seat);
}

/* A forfeit does not stop the other bot from deciding, so both can forfeit in one step. */
void referee_ask_bots(struct referee *referee, struct action actions[])
{
    const struct play *play = &referee->play;
    struct turn turn = game_turn(play->game, play->state);
    for (int seat = 0; seat < play->game->seats; seat++) {
        if (turn_includes(turn, seat) && referee->job->sources[seat] &&
            enter_bot(referee, seat, MOMENT_FIRST_STEP + play->steps))
            leave_bot(referee, seat,
                      sandbox_decide(referee->sandboxes[seat], play->steps, &actions[seat]));
        else
            game_clear_action(play->game, &actions[seat]);
    }
}

void referee_end_run(struct referee *referee)
{
    play_record(&referee->play, &referee->result->run);
    play_finish(&referee->play);
}

/*
 * Gives each seat with no bot its recorded action. After the last recorded step, it copies the
 * recorded forfeits instead, and returns false.
 */
static bool follow_script(struct referee *referee, const struct buffer *recorded,
                          struct action actions[])
{
    const struct job *job = referee->job;
    const struct play *play = &referee->play;
    bool has_step = play->steps < job->script->steps && recorded->size > 0;
    bool goes_on = true;
    for (int seat = 0; seat < play->game->seats; seat++) {
        if (job->sources[seat])
            continue;
        if (has_step)
            run_read_action(job->script, play->game, recorded, seat, play->steps, &actions[seat]);
        else
            referee->result->run.finishes[seat].forfeit = job->script->finishes[seat].forfeit;
        goes_on = has_step;
    }
    return goes_on;
}

void referee_play(struct referee *referee, const struct job *job, struct result *result)
{
    struct play *play = &referee->play;
    struct buffer recorded = {0};
    if (job->script)
        run_unpack_actions(job->script, job_game(job), &recorded);

    referee_begin_run(referee, job, result);
    bool goes_on = !run_has_forfeit(&result->run);
    while (goes_on && play->steps < job->step_limit && !play_is_over(play)) {
        struct action actions[GAME_MAX_SEATS];
        referee_ask_bots(referee, actions);
        goes_on = (!job->script || follow_script(referee, &recorded, actions)) &&
                  !run_has_forfeit(&result->run);
        if (goes_on)
            play_step(play, actions);
    }
    referee_end_run(referee);
    buffer_finish(&recorded);
}

#include "engine/match/referee.h"

#include "engine/base/text.h"
#include "engine/own/host.h"
#include "engine/sandbox/sandbox.h"

bool referee_init(struct referee *referee, struct crash_marker *crash_marker, struct error *error)
{
    *referee = (struct referee){.crash_marker = crash_marker};
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++) {
        referee->sandboxes[seat] = seat ? sandbox_create_another(referee->sandboxes[0], seat, error)
                                        : sandbox_create(seat, error);
        if (!referee->sandboxes[seat])
            return false;
    }
    return host_prepare(error);
}

void referee_finish(struct referee *referee)
{
    for (int seat = 0; seat < GAME_MAX_SEATS; seat++)
        sandbox_destroy(referee->sandboxes[seat]);
    *referee = (struct referee){0};
}

static void set_forfeit(struct referee *referee, int seat, enum forfeit forfeit)
{
    struct finish *finish = &referee->result->run.finishes[seat];
    finish->forfeit = forfeit;
    finish->forfeit_step =
        forfeit && referee->play.game->outlasts_forfeits ? referee->play.steps : 0;
}

__attribute__((cold)) static bool turn_away(struct referee *referee, int seat, enum forfeit forfeit,
                                            const char *why)
{
    set_forfeit(referee, seat, forfeit);
    text_append_clean(&referee->result->reports[seat].forfeit_message, why, strlen(why),
                      REPORT_MESSAGE_SIZE);
    return false;
}

/* False if the bot has forfeited, or does so now, as it is known to do harm at this moment. */
static inline bool enter_bot(struct referee *referee, int seat, uint32_t moment)
{
    uint32_t blamed_from = referee->blame.moments[seat];
    if (referee->result->run.finishes[seat].forfeit)
        return false;
    if (referee->job->crashes_at[seat] == moment)
        return turn_away(referee, seat, FORFEIT_CRASH,
                         "the bot crashed its worker, twice at the same point");
    if (blamed_from != MOMENT_NEVER && moment >= blamed_from)
        return turn_away(referee, seat, FORFEIT_ACTION, referee->blame.faults[seat]);
    struct crash_marker *crash_marker = referee->crash_marker;
    crash_marker->seat = (uint32_t)seat;
    crash_marker->moment = moment;
    crash_marker->pulse++;
    return true;
}

static void leave_bot(struct referee *referee, int seat, enum forfeit forfeit)
{
    referee->crash_marker->moment = MOMENT_NEVER;
    if (forfeit)
        set_forfeit(referee, seat, forfeit);
}

static void load_bot(struct referee *referee, int seat)
{
    const struct job *job = referee->job;
    struct seating seating = {
        .game = referee->play.game,
        .state = referee->play.state,
        .seat = seat,
        .seed = job->seed,
        .limits = &referee->limits,
        .inspects = job->inspects,
        .dissected_step = job->dissects ? (int64_t)job->step_limit - 1 : -1,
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
    referee->limits = setting_limits(job->setting);
    play_init(&referee->play, &job->setting->rules, job->seed);
    for (int seat = 0; seat < job_game(job)->seats; seat++)
        load_bot(referee, seat);
}

/* A forfeit does not stop the other bots from deciding, so several can forfeit in one step. */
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

void referee_step(struct referee *referee, const struct action actions[])
{
    const struct game *game = referee->play.game;
    play_step(&referee->play, actions);
    for (int seat = 0; seat < game->seats && game->rejection; seat++) {
        const char *why = game->rejection(referee->play.state, seat);
        if (why && referee->job->sources[seat] && !referee->result->run.finishes[seat].forfeit)
            sandbox_reject(referee->sandboxes[seat], why);
    }
}

/* Gives how many steps are suspected of breaking the game. */
static uint32_t end_run(struct referee *referee)
{
    play_record(&referee->play, &referee->result->run);
    struct game_health health = game_health(referee->play.game, referee->play.state);
    result_take_health(referee->result, health);
    play_finish(&referee->play);
    return health.suspect_steps;
}

void referee_end_run(struct referee *referee)
{
    end_run(referee);
}

/* Gives each seat with no bot its recorded action, and its forfeit. False after the last step. */
static bool follow_script(struct referee *referee, struct tape *tape, struct action actions[])
{
    const struct job *job = referee->job;
    const struct play *play = &referee->play;
    bool has_step = play->steps < job->script->steps && tape->bytes.size > 0;
    bool goes_on = true;
    bool overrules = job->dissects && play->steps + 1 < job->step_limit;
    for (int seat = 0; seat < play->game->seats; seat++) {
        if (job->sources[seat] && !overrules)
            continue;
        if (has_step)
            tape_read(tape, seat, &actions[seat]);
        if (!job->sources[seat] && play->steps == run_forfeit_step(job->script, play->game, seat))
            set_forfeit(referee, seat, job->script->finishes[seat].forfeit);
        goes_on = has_step;
    }
    return goes_on;
}

static uint32_t play_once(struct referee *referee, const struct job *job, struct result *result)
{
    const struct game *game = job_game(job);
    struct play *play = &referee->play;
    struct tape tape = {0};
    if (job->script && !tape_open(&tape, job->script, game))
        tape_finish(&tape);

    referee_begin_run(referee, job, result);
    struct action *actions = play->next;
    bool goes_on = !run_is_cut_short(&result->run, game);
    while (goes_on && play->steps < job->step_limit && !play_is_over(play)) {
        referee_ask_bots(referee, actions);
        goes_on = (!job->script || follow_script(referee, &tape, actions)) &&
                  !run_is_cut_short(&result->run, game);
        if (goes_on)
            referee_step(referee, actions);
    }
    tape_finish(&tape);
    return end_run(referee);
}

void referee_play(struct referee *referee, const struct job *job, struct result *result)
{
    uint32_t suspect_steps;
    while ((suspect_steps = play_once(referee, job, result)) > 0 &&
           blame_find(&referee->blame, job, result, suspect_steps))
        result_finish(result);
    memset(referee->blame.moments, 0, sizeof referee->blame.moments);
}

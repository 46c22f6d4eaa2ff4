#include "engine/match/referee.h"

#include "engine/match/play.h"
#include "engine/sandbox/sandbox.h"

struct refereeing {
    struct referee *referee;
    const struct job *job;
    struct result *result;
    struct play play;
    struct buffer script; /* the job's, unpacked */
};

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
static bool enter_bot(struct refereeing *refereeing, int seat, uint32_t moment)
{
    if (refereeing->job->crashes_at[seat] == moment) {
        refereeing->result->run.finishes[seat].forfeit = FORFEIT_CRASH;
        buffer_append_text(&refereeing->result->reports[seat].forfeit_message,
                           "the bot crashed its worker, twice at the same point");
        return false;
    }
    struct crash_marker *crash_marker = refereeing->referee->crash_marker;
    crash_marker->seat = (uint32_t)seat;
    crash_marker->moment = moment;
    crash_marker->pulse++;
    return true;
}

static void leave_bot(struct refereeing *refereeing, int seat, enum forfeit forfeit)
{
    refereeing->referee->crash_marker->moment = MOMENT_NEVER;
    refereeing->result->run.finishes[seat].forfeit = forfeit;
}

static void load_bot(struct refereeing *refereeing, int seat)
{
    const struct job *job = refereeing->job;
    struct seating seating = {
        .game = refereeing->play.game,
        .state = refereeing->play.state,
        .seat = seat,
        .seed = job->seed,
        .limits = &job->setting->limits,
        .inspects = job->inspects,
        .report = &refereeing->result->reports[seat],
    };
    if (job->sources[seat] && enter_bot(refereeing, seat, MOMENT_LOADING))
        leave_bot(refereeing, seat,
                  sandbox_load(refereeing->referee->sandboxes[seat], &seating,
                               &job->sources[seat]->text));
}

static void ask_bot(struct refereeing *refereeing, int seat, struct action *action)
{
    if (!enter_bot(refereeing, seat, MOMENT_FIRST_STEP + refereeing->play.steps))
        return;
    struct orders orders;
    leave_bot(
        refereeing, seat,
        sandbox_decide(refereeing->referee->sandboxes[seat], refereeing->play.steps, &orders));
    refereeing->play.game->encode(&orders, action);
}

/* Where the script ends, its seats end as it says they did. */
static bool follow_script(struct refereeing *refereeing, struct action actions[])
{
    const struct job *job = refereeing->job;
    bool goes_on = refereeing->play.steps < job->script->steps && refereeing->script.size > 0;
    for (int seat = 0; seat < refereeing->play.game->seats; seat++) {
        if (job->sources[seat])
            continue;
        if (goes_on)
            run_read_action(job->script, refereeing->play.game, &refereeing->script, seat,
                            refereeing->play.steps, &actions[seat]);
        else
            refereeing->result->run.finishes[seat].forfeit = job->script->finishes[seat].forfeit;
    }
    return goes_on;
}

/* Every bot decides before any is judged. False if the run ends here. */
static bool gather_actions(struct refereeing *refereeing, struct action actions[])
{
    const struct job *job = refereeing->job;
    bool has_outsider = false;
    for (int seat = 0; seat < refereeing->play.game->seats; seat++) {
        if (job->sources[seat])
            ask_bot(refereeing, seat, &actions[seat]);
        else
            has_outsider = true;
    }
    if ((has_outsider && job->script && !follow_script(refereeing, actions)) ||
        run_has_forfeit(&refereeing->result->run))
        return false;
    return !has_outsider || job->script ||
           refereeing->referee->ask_outside(refereeing->referee, actions);
}

void referee_play(struct referee *referee, const struct job *job, struct result *result)
{
    *result = (struct result){0};
    struct refereeing refereeing = {.referee = referee, .job = job, .result = result};
    struct play *play = &refereeing.play;
    play_init(play, &job->setting->rules, job->seed);
    if (job->script)
        run_unpack_actions(job->script, play->game, &refereeing.script);
    for (int seat = 0; seat < play->game->seats; seat++)
        load_bot(&refereeing, seat);

    bool goes_on = !run_has_forfeit(&result->run);
    while (goes_on && play->steps < job->step_limit && !play_is_over(play)) {
        struct action actions[GAME_MAX_SEATS] = {0};
        goes_on = gather_actions(&refereeing, actions);
        if (goes_on)
            play_step(play, actions);
    }
    play_record(play, &result->run);
    play_finish(play);
    buffer_finish(&refereeing.script);
}

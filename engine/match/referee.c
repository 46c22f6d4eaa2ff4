#include "engine/match/referee.h"

#include "engine/match/play.h"
#include "engine/sandbox/sandbox.h"

struct bout {
    struct referee *referee;
    const struct job *job;
    struct result *result;
    struct play play;
    struct buffer script; /* the job's, unpacked */
};

bool referee_init(struct referee *referee, struct whereabouts *whereabouts, struct error *error)
{
    *referee = (struct referee){.whereabouts = whereabouts};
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
static bool enter_bot(struct bout *bout, int seat, uint32_t moment)
{
    if (bout->job->crashes_at[seat] == moment) {
        bout->result->run.finishes[seat].forfeit = FORFEIT_CRASH;
        buffer_append_text(&bout->result->reports[seat].forfeit_message,
                           "the bot crashed its worker, twice at the same point");
        return false;
    }
    struct whereabouts *whereabouts = bout->referee->whereabouts;
    whereabouts->seat = (uint32_t)seat;
    whereabouts->moment = moment;
    whereabouts->pulse++;
    return true;
}

static void leave_bot(struct bout *bout, int seat, enum forfeit forfeit)
{
    bout->referee->whereabouts->moment = MOMENT_NEVER;
    bout->result->run.finishes[seat].forfeit = forfeit;
}

static void load_bot(struct bout *bout, int seat)
{
    const struct job *job = bout->job;
    struct seating seating = {
        .game = bout->play.game,
        .state = bout->play.state,
        .seat = seat,
        .seed = job->seed,
        .limits = &job->setting->limits,
        .inspects = job->inspects,
        .report = &bout->result->reports[seat],
    };
    if (job->sources[seat] && enter_bot(bout, seat, MOMENT_LOADING))
        leave_bot(
            bout, seat,
            sandbox_load(bout->referee->sandboxes[seat], &seating, &job->sources[seat]->text));
}

static void ask_bot(struct bout *bout, int seat, struct action *action)
{
    if (!enter_bot(bout, seat, MOMENT_FIRST_STEP + bout->play.steps))
        return;
    struct orders orders;
    leave_bot(bout, seat,
              sandbox_decide(bout->referee->sandboxes[seat], bout->play.steps, &orders));
    bout->play.game->encode(&orders, action);
}

/* Where the script ends, its seats end as it says they did. */
static bool follow_script(struct bout *bout, struct action actions[])
{
    const struct job *job = bout->job;
    bool goes_on = bout->play.steps < job->script->steps && bout->script.size > 0;
    for (int seat = 0; seat < bout->play.game->seats; seat++) {
        if (job->sources[seat])
            continue;
        if (goes_on)
            run_read_action(job->script, bout->play.game, &bout->script, seat, bout->play.steps,
                            &actions[seat]);
        else
            bout->result->run.finishes[seat].forfeit = job->script->finishes[seat].forfeit;
    }
    return goes_on;
}

/* Every bot decides before any is judged. False if the run ends here. */
static bool gather_actions(struct bout *bout, struct action actions[])
{
    const struct job *job = bout->job;
    bool has_outsider = false;
    for (int seat = 0; seat < bout->play.game->seats; seat++) {
        if (job->sources[seat])
            ask_bot(bout, seat, &actions[seat]);
        else
            has_outsider = true;
    }
    if ((has_outsider && job->script && !follow_script(bout, actions)) ||
        run_has_forfeit(&bout->result->run))
        return false;
    return !has_outsider || job->script || bout->referee->ask_outside(bout->referee, actions);
}

void referee_play(struct referee *referee, const struct job *job, struct result *result)
{
    *result = (struct result){0};
    struct bout bout = {.referee = referee, .job = job, .result = result};
    struct play *play = &bout.play;
    play_init(play, &job->setting->rules, job->seed);
    if (job->script)
        run_unpack_actions(job->script, play->game, &bout.script);
    for (int seat = 0; seat < play->game->seats; seat++)
        load_bot(&bout, seat);

    bool goes_on = !run_has_forfeit(&result->run);
    while (goes_on && play->steps < job->step_limit && !play_is_over(play)) {
        struct action actions[GAME_MAX_SEATS] = {0};
        goes_on = gather_actions(&bout, actions);
        if (goes_on)
            play_step(play, actions);
    }
    play_record(play, &result->run);
    play_finish(play);
    buffer_finish(&bout.script);
}

#include "engine/replay/match.h"

#include "engine/base/memory.h"

void match_init(struct match *match, const struct setting *setting, const char *seed,
                const char *const names[], int bot_count)
{
    *match = (struct match){0};
    struct replay *replay = &match->replay;
    setting_copy(&replay->setting, setting);
    replay->engine = string_copy(setting_game_engine(setting->rules.game).text);
    replay->seed = string_copy(seed);
    replay->bot_count = bot_count;
    for (int bot = 0; bot < bot_count; bot++)
        replay->names[bot] = string_copy(names[bot]);
}

void match_finish(struct match *match)
{
    replay_finish(&match->replay);
    for (int bot = 0; bot < MATCH_MAX_BOTS; bot++)
        report_finish(&match->reports[bot]);
}

struct job match_job(const struct match *match, int run, const struct source *const sources[])
{
    const struct replay *replay = &match->replay;
    struct job job = {
        .setting = &replay->setting, .seed = replay->seed, .step_limit = JOB_TO_THE_END};
    int seats = replay_game(replay)->seats;
    for (int seat = 0; seat < seats; seat++)
        job.sources[seat] = sources[run * seats + seat];
    return job;
}

void match_take_result(struct match *match, int run, struct result *result)
{
    int seats = replay_game(&match->replay)->seats;
    match->replay.runs[run] = result->run;
    for (int seat = 0; seat < seats; seat++)
        match->reports[run * seats + seat] = result->reports[seat];
    buffer_finish(&result->flaw);
    buffer_finish(&result->log);
    *result = (struct result){0};
}

#include "server/cli/local/knockout.h"

#include "engine/base/memory.h"
#include "engine/own/script.h"
#include "engine/ranking/leaderboard.h"

#include <stdlib.h>

enum { SERIES = 1 }; /* the round robin's is 0 */

struct job knockout_job(const struct knockout *knockout, const struct bout *bout, struct seed *seed)
{
    const char *latest = knockout->out->seeding.latest;
    struct digest key = digest_of(latest, strlen(latest));
    struct job job = bracket_job(&knockout->bracket, bout, &knockout->setting);
    *seed = seed_derive(&key, SERIES, bracket_leg(&knockout->bracket, bout), &job);
    job.seed = seed->text;
    return job;
}

struct kept_run *knockout_place(const struct knockout *knockout, const struct bout *bout)
{
    size_t match = (size_t)bout->tie * TIE_MOST_MATCHES + bout->match;
    return &knockout->places[match * MATCH_MAX_RUNS + (size_t)bout->run];
}

json_t *knockout_name_bout(const void *context, const struct bout *bout)
{
    return writer_name_tie_match(bout->tie + 1, bout->match + 1);
}

static bool next_bout(void *context, struct ticket *ticket)
{
    struct knockout *knockout = context;
    while (bracket_next(&knockout->bracket, &ticket->bout)) {
        struct result result;
        ticket->task.job = knockout_job(knockout, &ticket->bout, &ticket->seed);
        if (!out_folder_reuse(knockout->out, knockout_place(knockout, &ticket->bout),
                              &ticket->task.job, &result))
            return true;
        bracket_settle(&knockout->bracket, &ticket->bout, &result.run);
        result_finish(&result);
    }
    return false;
}

static void take_bout(void *context, const struct ticket *ticket, struct result *result)
{
    struct knockout *knockout = context;
    struct error error;
    if (!out_folder_keep(knockout->out, knockout_place(knockout, &ticket->bout), &ticket->task.job,
                         result, &error))
        runner_fail(knockout->runner, error.message);
    bracket_settle(&knockout->bracket, &ticket->bout, &result->run);
    progress_show(&knockout->progress, "knock-out", knockout->bracket.done,
                  knockout->bracket.total);
}

/* Returns how many there are. */
static size_t choose_seeds(const struct round_robin *robin, enum ranking_order order, size_t size,
                           struct entrant seeds[])
{
    struct standing *standings = leaderboard_rank(robin, order, false);
    size_t count = 0;
    for (size_t rank = 0; rank < robin->entrant_count && count < size; rank++)
        if (!round_robin_is_benched(robin, standings[rank].bot))
            seeds[count++] = robin->entrants[standings[rank].bot];
    free(standings);
    return count;
}

bool knockout_play(struct knockout *knockout, struct out_folder *out, struct runner *runner,
                   enum ranking_order order, size_t size, struct error *error)
{
    *knockout =
        (struct knockout){out, runner, *out->setting, memory_zeroed(size, sizeof(struct entrant))};
    size_t count = choose_seeds(out->robin, order, size, knockout->seeds);
    if (count < 2)
        return FAIL(error, "a knock-out needs two bots that are not benched");
    const struct game **game = &knockout->setting.rules.game;
    if (count < (size_t)(*game)->seats)
        *game = script_fit_seats(*game, count);
    bracket_init(&knockout->bracket, *game, out->robin->plan.games, count);
    knockout->bracket.seeds = knockout->seeds;
    knockout->places = memory_zeroed(knockout->bracket.count * TIE_MOST_MATCHES,
                                     MATCH_MAX_RUNS * sizeof *knockout->places);
    out->knockout = knockout;
    bool played = runner_run(runner, (struct supply){next_bout, take_bout, knockout}, error);
    progress_clear(&knockout->progress);
    return played;
}

void knockout_finish(struct knockout *knockout)
{
    bracket_finish(&knockout->bracket);
    free(knockout->seeds);
    free(knockout->places);
}

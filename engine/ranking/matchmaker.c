#include "engine/ranking/matchmaker.h"

#include "engine/base/memory.h"
#include "engine/ranking/estimate.h"

#include <math.h>
#include <stdlib.h>

/* Even a pair that looks one-sided may surprise. An even one has a variance of 0.25. */
static const double LEAST_VARIANCE = 0.03;

/* Taking whatever is nearly the best spares a search of the field for each run. */
static const double NEARLY = 0.7;

/* A cost that was guessed may be far too low, so such an opponent counts as this much dearer. */
static const double GUESS_RISK = 4;

struct candidate {
    uint32_t match; /* the first with an open fixture */
    double variance;
};

void matchmaker_init(struct matchmaker *matchmaker, struct round_robin *robin)
{
    *matchmaker = (struct matchmaker){
        .robin = robin,
        .candidates = memory_zeroed(robin->player_count, sizeof(struct candidate)),
        .bar = INFINITY,
    };
    for (size_t entrant = 0; entrant < robin->entrant_count; entrant++)
        matchmaker_expect(matchmaker, entrant, 0.5);
}

void matchmaker_finish(struct matchmaker *matchmaker)
{
    free(matchmaker->candidates);
    *matchmaker = (struct matchmaker){0};
}

void matchmaker_expect(struct matchmaker *matchmaker, size_t entrant, double share)
{
    matchmaker->candidates[matchmaker->robin->player_of[entrant]].variance =
        fmax(share * (1 - share), LEAST_VARIANCE);
}

/* What is left to play of one match: its seconds, which are 0 for nothing, and its next fixture. */
static double rest_of_match(struct round_robin *robin, uint32_t opponent, uint32_t match,
                            struct fixture *fixture)
{
    uint32_t pair[] = {(uint32_t)robin->focus, opponent};
    if (robin->game->seats == 2) {
        *fixture = (struct fixture){{pair[match % 2], pair[!(match % 2)]}, match / 2};
        return round_robin_is_open(robin, fixture) ? round_robin_expected_seconds(robin, fixture)
                                                   : 0;
    }
    double seconds = 0;
    for (int side = pair[0] != pair[1]; side >= 0; side--) {
        struct fixture run = {{pair[side]}, match};
        if (round_robin_is_open(robin, &run)) {
            seconds += round_robin_expected_seconds(robin, &run);
            *fixture = run;
        }
    }
    return seconds;
}

/* What the next match against this player would tell for each second, or 0 if there is none. */
static double worth(struct matchmaker *matchmaker, uint32_t opponent, double longest,
                    struct fixture *fixture)
{
    struct round_robin *robin = matchmaker->robin;
    struct candidate *candidate = &matchmaker->candidates[opponent];
    double seconds = 0;
    while (candidate->match < round_robin_matches_a_pair(robin) &&
           (seconds = rest_of_match(robin, opponent, candidate->match, fixture)) == 0)
        candidate->match++;
    const struct player *player = &robin->players[opponent];
    bool is_guess = player->cost.runs == 0 && opponent != robin->focus;
    if (seconds == 0 || seconds > longest || (is_guess && player->seats_in_play > 0))
        return 0;
    seconds *= is_guess ? GUESS_RISK : 1;
    double evidence = ESTIMATE_PRIOR_MATCHES + candidate->match;
    return candidate->variance / (evidence * evidence) / seconds;
}

static bool choose_table(struct round_robin *robin, double longest, struct fixture *fixture)
{
    for (uint32_t leg = round_robin_complete_legs(robin); leg < robin->legs; leg++) {
        *fixture = round_robin_table(robin, leg);
        if (round_robin_is_open(robin, fixture) &&
            round_robin_expected_seconds(robin, fixture) <= longest)
            return true;
    }
    return false;
}

/* Goes round the field for a player that clears the bar, and if none does, lowers it. */
bool matchmaker_choose(struct matchmaker *matchmaker, double longest, struct fixture *fixture)
{
    if (round_robin_is_dealt(matchmaker->robin))
        return choose_table(matchmaker->robin, longest, fixture);
    uint32_t count = matchmaker->robin->player_count;
    for (;;) {
        double best = 0;
        for (uint32_t tried = 0; tried < count; tried++) {
            matchmaker->cursor = (matchmaker->cursor + 1) % count;
            double found = worth(matchmaker, matchmaker->cursor, longest, fixture);
            if (found >= matchmaker->bar)
                return true;
            best = fmax(best, found);
        }
        if (best == 0)
            return false;
        matchmaker->bar = NEARLY * best;
    }
}

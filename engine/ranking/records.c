/* What a round robin's results add up to. */
#include "engine/ranking/fixtures.h"

#include <math.h>

bool round_robin_is_played(const struct round_robin *robin, const struct fixture *fixture)
{
    return fixtures_weight(robin, fixture) > 0 &&
           robin->outcomes[round_robin_index(robin, fixture)] > OUTCOME_UNPLAYED;
}

bool round_robin_read_points(const struct round_robin *robin, const struct fixture *fixture,
                             int seat, double *points)
{
    static const double LARGEST = 1e70; /* so that no sum of powers overflows */
    uint64_t index = round_robin_index(robin, fixture);
    if (!round_robin_is_played(robin, fixture))
        return false;
    double score = robin->solos
                       ? game_number(robin->game, robin->solos[index].score.points)
                       : robin->points[(uint64_t)robin->game->seats * index + (size_t)seat];
    *points = fmax(-LARGEST, fmin(score, LARGEST));
    return true;
}

/* The runs that decide a match: one from either seat, or two lone runs that are compared. */
struct runs {
    uint64_t own, other; /* fixtures, which are the same in a duel */
    int side;            /* 1 or -1, by which the outcome is seen from the first player's side */
};

static struct runs runs_of(const struct round_robin *robin, uint32_t a, uint32_t b, uint32_t match)
{
    uint32_t leg = is_duel(robin) ? match / 2 : match;
    uint64_t own = round_robin_index(robin, &(struct fixture){{a, b}, leg});
    uint64_t other = round_robin_index(robin, &(struct fixture){{b, a}, leg});
    if (!is_duel(robin))
        return (struct runs){own, other, 1};
    return match % 2 == 0 ? (struct runs){own, own, 1} : (struct runs){other, other, -1};
}

static int order_of(const struct round_robin *robin, struct runs runs)
{
    if (robin->outcomes[runs.own] <= OUTCOME_UNPLAYED ||
        robin->outcomes[runs.other] <= OUTCOME_UNPLAYED)
        return ORDER_NOT_PLAYED;
    if (is_duel(robin))
        return runs.side * (robin->outcomes[runs.own] - OUTCOME_DRAWN);
    int order = finish_compare(&robin->solos[runs.own], &robin->solos[runs.other]);
    return (order > 0) - (order < 0);
}

uint32_t round_robin_read_matches(const struct round_robin *robin, uint32_t a, uint32_t b,
                                  int8_t orders[], uint64_t fingerprints[])
{
    uint32_t played = 0;
    for (uint32_t match = 0; match < round_robin_matches_a_pair(robin); match++) {
        struct runs runs = runs_of(robin, a, b, match);
        orders[match] = (int8_t)order_of(robin, runs);
        uint64_t both =
            (uint64_t)robin->fingerprints[runs.own] << 32 | robin->fingerprints[runs.other];
        if (orders[match] != ORDER_NOT_PLAYED)
            fingerprints[played++] =
                runs.side > 0 ? both : ~both; /* other seats make another match */
    }
    return played;
}

struct record round_robin_players_record(const struct round_robin *robin, uint32_t a, uint32_t b)
{
    if (round_robin_is_dealt(robin))
        return tables_record(&robin->tables, a, b);
    uint32_t matches = round_robin_matches_a_pair(robin);
    struct record record = {0};
    if (a == b ||
        (is_duel(robin) && robin->focus != NO_FOCUS && a != robin->focus && b != robin->focus))
        return record;
    if (is_benched(robin, a))
        return is_benched(robin, b) ? (struct record){.draws = matches}
                                    : (struct record){.losses = matches};
    if (is_benched(robin, b))
        return (struct record){.wins = matches};
    for (uint32_t match = 0; match < robin->legs_begun * (uint32_t)robin->game->seats; match++) {
        int order = order_of(robin, runs_of(robin, a, b, match));
        if (order != ORDER_NOT_PLAYED)
            record_count(&record, order);
    }
    return record;
}

struct record round_robin_record(const struct round_robin *robin, size_t entrant, size_t opponent)
{
    return round_robin_players_record(robin, robin->player_of[entrant], robin->player_of[opponent]);
}

void round_robin_tally(const struct round_robin *robin, struct tally *tally)
{
    tally_init(tally, robin->entrant_count);
    for (size_t a = 0; a < robin->entrant_count; a++)
        for (size_t b = 0; b < a; b++)
            tally_set(tally, a, b, round_robin_record(robin, a, b));
}

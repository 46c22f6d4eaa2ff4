#include "engine/ranking/points.h"

#include "engine/base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Scores that differ by luck alone: those against one opponent, from one seat. */
struct group {
    double count, mean, squares;
};

struct groups {
    double count, sum;
    double variance;  /* of the sum */
    double roughness; /* of that figure: see conclude */
};

static void add_score(struct group *group, double score)
{
    double step = score - group->mean;
    group->mean += step / ++group->count;
    group->squares += step * (score - group->mean);
}

/* Empties `group`. */
static void add_group(struct groups *groups, struct group *group)
{
    groups->count += group->count;
    groups->sum += group->count * group->mean;
    if (group->count > 1) {
        double variance = group->count * group->squares / (group->count - 1);
        groups->variance += variance;
        groups->roughness += variance * variance / (group->count - 1);
    }
    *group = (struct group){0};
}

/* Student's interval, with Satterthwaite's degrees of freedom. The series is within 6% of t. */
static struct points conclude(const struct groups *groups)
{
    if (groups->count == 0)
        return (struct points){0};
    double inverse =
        groups->roughness > 0 ? groups->roughness / groups->variance / groups->variance : 0;
    double t = RATING_Z_95 + inverse * (2.37 + inverse * (2.82 + inverse * 5.56));
    return (struct points){groups->sum / groups->count, t * sqrt(groups->variance) / groups->count,
                           true};
}

static bool have_one_owner(const struct round_robin *robin, uint32_t a, uint32_t b)
{
    return entrants_have_one_owner(robin->players[a].entrant, robin->players[b].entrant);
}

static bool has_rival_owner(const struct round_robin *robin, uint32_t player)
{
    for (uint32_t other = 0; other < robin->player_count; other++)
        if (other != player && !player_is_benched(&robin->players[other]) &&
            !have_one_owner(robin, player, other))
            return true;
    return false;
}

/* Whether a score against `other` counts for `player`. */
static bool is_rival(const struct round_robin *robin, uint32_t player, uint32_t other,
                     bool skips_own)
{
    return other != player && other < robin->player_count &&
           !player_is_benched(&robin->players[other]) &&
           !(skips_own && have_one_owner(robin, player, other));
}

static void add_legs(struct group *group, const struct round_robin *robin, struct fixture fixture,
                     int seat)
{
    for (double score; fixture.leg < robin->legs_begun; fixture.leg++)
        if (round_robin_read_points(robin, &fixture, seat, &score))
            add_score(group, score);
}

/* While matches are yet to be played, who has been met is luck too, and all form one group. */
static void add_pairs(struct groups *groups, const struct round_robin *robin, uint32_t player,
                      bool skips_own)
{
    struct group group = {0};
    bool is_whole = robin->done == robin->total;
    if (robin->game->seats == 1)
        add_legs(&group, robin, (struct fixture){{player}}, 0);
    bool is_opponent = robin->focus != NO_FOCUS && player != robin->focus; /* which meets one bot */
    uint32_t end = is_opponent ? (uint32_t)robin->focus + 1 : robin->player_count;
    for (uint32_t other = is_opponent ? end - 1 : 0; other < end && robin->game->seats == 2;
         other++) {
        if (!is_rival(robin, player, other, skips_own))
            continue;
        add_legs(&group, robin, (struct fixture){{player, other}}, 0);
        if (is_whole && group.count > 1)
            add_group(groups, &group);
        add_legs(&group, robin, (struct fixture){{other, player}}, 1);
        if (is_whole)
            add_group(groups, &group);
    }
    add_group(groups, &group);
}

/* So it is in a deal. A score counts if it was made against any rival. */
static void add_tables(struct groups groups[], const struct round_robin *robin,
                       const bool skips_own[])
{
    struct group *own = memory_zeroed(robin->player_count, sizeof *own);
    int seats = robin->game->seats;
    for (struct fixture table = {0}; table.leg < robin->legs; table.leg++) {
        const uint32_t *seated = round_robin_seated(robin, &table);
        for (int seat = 0; seat < seats; seat++) {
            uint32_t player = seated[seat];
            bool counts = false;
            for (int other = 0; other < seats && !counts && player < robin->player_count; other++)
                counts = is_rival(robin, player, seated[other], skips_own[player]);
            double score;
            if (counts && round_robin_read_points(robin, &table, seat, &score))
                add_score(&own[player], score);
        }
    }
    for (uint32_t player = 0; player < robin->player_count; player++)
        add_group(&groups[player], &own[player]);
    free(own);
}

/* One score has no spread of its own, so it gets that of any bot's score in any match. */
static void widen_single_scores(struct points points[], const struct groups groups[],
                                uint32_t count)
{
    struct group means = {0};
    struct group variances = {0};
    for (uint32_t player = 0; player < count; player++) {
        if (groups[player].count > 0)
            add_score(&means, points[player].mean);
        if (groups[player].count > 1)
            add_score(&variances, groups[player].variance / groups[player].count);
    }
    double deviation = sqrt(means.squares / fmax(means.count - 1, 1) + variances.mean);
    for (uint32_t player = 0; player < count; player++)
        if (groups[player].count == 1)
            points[player].margin = RATING_Z_95 * deviation;
}

struct points *points_measure(const struct round_robin *robin, enum ranking_order order)
{
    struct points *points = memory_zeroed(robin->player_count, sizeof *points);
    if (!points_are_kept(robin))
        return points;
    struct groups *groups = memory_zeroed(robin->player_count, sizeof *groups);
    bool *skips_own = memory_zeroed(robin->player_count, sizeof *skips_own);
    for (uint32_t player = 0; player < robin->player_count; player++)
        skips_own[player] = order == ORDER_POINTS && has_rival_owner(robin, player);
    if (round_robin_is_dealt(robin))
        add_tables(groups, robin, skips_own);
    for (uint32_t player = 0; player < robin->player_count; player++) {
        if (!round_robin_is_dealt(robin))
            add_pairs(&groups[player], robin, player, skips_own[player]);
        points[player] = conclude(&groups[player]);
        points[player].is_ranked &= !player_is_benched(&robin->players[player]);
    }
    widen_single_scores(points, groups, robin->player_count);
    free(skips_own);
    free(groups);
    return points;
}

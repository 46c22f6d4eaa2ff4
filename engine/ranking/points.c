#include "engine/ranking/points.h"

#include <math.h>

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

static bool have_one_owner(const struct entrant *a, const struct entrant *b)
{
    return *a->owner && strcmp(a->owner, HOUSE_OWNER) != 0 && strcmp(a->owner, b->owner) == 0;
}

static bool has_rival_owner(const struct round_robin *robin, uint32_t player)
{
    for (uint32_t other = 0; other < robin->player_count; other++)
        if (other != player && !player_is_benched(&robin->players[other]) &&
            !have_one_owner(robin->players[player].entrant, robin->players[other].entrant))
            return true;
    return false;
}

static void add_legs(struct group *group, const struct round_robin *robin, struct fixture fixture,
                     int seat)
{
    for (double score; fixture.leg < robin->legs_begun; fixture.leg++)
        if (round_robin_read_points(robin, &fixture, seat, &score))
            add_score(group, score);
}

/* While matches are yet to be played, who has been met is luck too, and all form one group. */
struct points points_of(const struct round_robin *robin, uint32_t player, enum ranking_order order)
{
    struct groups groups = {0};
    struct group group = {0};
    bool is_whole = robin->done == robin->total;
    bool skips_own = order == ORDER_POINTS && has_rival_owner(robin, player);
    if (robin->game->seats == 1)
        add_legs(&group, robin, (struct fixture){{player}}, 0);
    for (uint32_t other = 0; other < robin->player_count && robin->game->seats == 2; other++) {
        if (player_is_benched(&robin->players[other]) ||
            (skips_own &&
             have_one_owner(robin->players[player].entrant, robin->players[other].entrant)))
            continue;
        add_legs(&group, robin, (struct fixture){{player, other}}, 0);
        if (is_whole && group.count > 1)
            add_group(&groups, &group);
        add_legs(&group, robin, (struct fixture){{other, player}}, 1);
        if (is_whole)
            add_group(&groups, &group);
    }
    add_group(&groups, &group);
    struct points points = conclude(&groups);
    points.is_ranked &= !player_is_benched(&robin->players[player]);
    return points;
}

/* From a tally to a ranked table. */
#pragma once

#include "engine/ranking/plan.h"
#include "engine/ranking/rating.h"

enum ranking_order {
    ORDER_CONTEST, /* bands of means, each by deviation */
    ORDER_RATING,
    ORDER_POINTS,
    ORDER_COUNT,
};

/* `wanted` is negative if nobody has said. A sample has too few meetings for the ratios. */
enum ranking_order standings_choose_order(const struct plan *plan, int wanted);

struct points {
    double mean, margin; /* the true mean is within the margin 95% of the time */
    bool is_ranked;      /* otherwise it goes last: it has no match that counts, or is benched */
};

struct standing {
    size_t bot; /* its index in the tally */
    const char *name;
    double mean, deviation; /* of (wins + 1) / (losses + 1), over the opponents it met */
    struct record record;
    double share; /* of the points it could have had */
    struct rating rating;
    struct points points;
    enum ranking_order order;   /* by which it was sorted */
    size_t band;                /* from 1; 0 in the other orders */
    int64_t seniority;          /* among equals, the lower goes first */
    size_t place;               /* the rank of the first of its equals */
    size_t rank_low, rank_high; /* the best and the worst that luck could well have given it */
    uint32_t independent;       /* of its matches, those that repeat no other */
};

/*
 * One for each bot, in the tally's order and with no name. See rating_fit for `weights`. For the
 * ratios each record is scaled to `meetings`, unless that is 0. The caller frees the list.
 */
struct standing *standings_measure(const struct tally *tally, const double weights[],
                                   double meetings);

/*
 * The contest's order wants the higher mean first, but the lower deviation among means within 1 of
 * each other, which is not transitive and so cannot be a comparison for a sort. Instead the best
 * mean left, and all at most 1 below it, form a band, and each band is sorted by deviation.
 * This also sets `band` and `place`.
 */
void standings_sort(struct standing standings[], size_t count, enum ranking_order order);

/* Over a bot's opponents. */
struct ratio_sums {
    int opponents;
    double ratios, squares; /* of (wins + 1) / (losses + 1) */
    double shares;
};

/* Adds an opponent, or with a `sign` of -1 takes it out. A record with no matches is nobody. */
void ratio_sums_add(struct ratio_sums *sums, struct record record, int sign);

/* Enough to sort by. Its rating stands for its share, which in a whole round robin sorts alike. */
struct standing standing_of_sums(size_t bot, const char *name, const struct ratio_sums *sums);

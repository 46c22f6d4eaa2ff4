/* From a tally to a ranked table. */
#pragma once

#include "engine/ranking/rating.h"

enum ranking_order {
    ORDER_CONTEST, /* bands of means, each by deviation */
    ORDER_RATING,
};

struct standing {
    size_t bot; /* its index in the tally */
    const char *name;
    double mean, deviation; /* of (wins + 1) / (losses + 1), over the opponents it met */
    struct record record;
    double share; /* of the points it could have had */
    struct rating rating;
    size_t band; /* from 1; 0 in the order by rating */
};

/* One standing for each bot, best first. The caller frees the list; the names are borrowed. */
struct standing *standings_create(const struct tally *tally, const char *const names[],
                                  enum ranking_order order);

/*
 * The contest's order wants the higher mean first, but the lower deviation among means within 1 of
 * each other, which is not transitive and so cannot be a comparison for a sort. Instead the best
 * mean left, and all at most 1 below it, form a band, and each band is sorted by deviation.
 */
void standings_sort(struct standing standings[], size_t count, enum ranking_order order);

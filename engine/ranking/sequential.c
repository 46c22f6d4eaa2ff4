#include "engine/ranking/sequential.h"

#include "engine/base/maths.h"
#include "engine/ranking/rating.h"

#include <math.h>

/*
 * The variance is estimated as the test goes. It starts as if these few seeds had been as spread
 * as can be, so that a lucky streak of equal results cannot pass for certainty.
 */
static const double PRIOR_SEEDS = 2;

/*
 * Standard errors on each side of the 95% interval. The test stops when luck has taken the mean
 * far out, so the usual 1.96 is too few. This is enough in tests/unit/test_sequential.c.
 */
static const double INTERVAL_Z = 2.9;

void sequential_init(struct sequential *test, double margin_elo, bool has_opponents)
{
    *test = (struct sequential){
        .margin = 1 / (1 + maths_exp(-margin_elo / RATING_ELO_PER_LOGIT)) - 0.5,
        .has_opponents = has_opponents,
    };
}

static double mean(const struct sequential *test)
{
    return test->sum / (double)test->count;
}

static double variance(const struct sequential *test, double prior_seeds)
{
    double widest = test->has_opponents ? 1 : 0.25;
    double scatter = test->squares - test->sum * mean(test);
    return (scatter + prior_seeds * widest) / ((double)test->count + prior_seeds);
}

/* Of a mean of `shift` against a mean of 0, taking the differences as normal. */
static double log_likelihood_ratio(const struct sequential *test, double shift)
{
    return shift * (test->sum - (double)test->count * shift / 2) / variance(test, PRIOR_SEEDS);
}

void sequential_add(struct sequential *test, double new_share, double old_share)
{
    /* Head to head, a point that one bot gains the other loses, so the gap counts half. */
    double difference = (new_share - old_share) / (test->has_opponents ? 1 : 2);
    test->count++;
    test->sum += difference;
    test->squares += difference * difference;
    test->level += (new_share + old_share) / 2;

    double bound = maths_log((1 - SEQUENTIAL_ERROR_RATE) / SEQUENTIAL_ERROR_RATE);
    double for_better = log_likelihood_ratio(test, test->margin);
    double for_worse = log_likelihood_ratio(test, -test->margin);
    test->is_not_better |= for_better <= -bound;
    test->is_not_worse |= for_worse <= -bound;
    if (for_better >= bound && !test->is_not_better)
        test->verdict = VERDICT_BETTER;
    else if (for_worse >= bound && !test->is_not_worse)
        test->verdict = VERDICT_WORSE;
    else if (test->is_not_better && test->is_not_worse)
        test->verdict = VERDICT_SAME;
}

/* A share of all or nothing counts as a quarter of a seed less, to keep it finite. */
static double elo_of_share(const struct sequential *test, double share)
{
    double edge = 0.25 / (double)test->count;
    share = fmin(fmax(share, edge), 1 - edge);
    return RATING_ELO_PER_LOGIT * maths_log(share / (1 - share));
}

static double elo_of_difference(const struct sequential *test, double difference)
{
    if (!test->has_opponents)
        return elo_of_share(test, 0.5 + difference);
    double level = test->level / (double)test->count;
    return elo_of_share(test, level + difference / 2) - elo_of_share(test, level - difference / 2);
}

struct elo_estimate sequential_estimate(const struct sequential *test)
{
    /* A streak understates the variance, so it gets z * z prior seeds, as in Wilson's interval. */
    double spread =
        INTERVAL_Z * sqrt(variance(test, INTERVAL_Z * INTERVAL_Z) / (double)test->count);
    return (struct elo_estimate){
        elo_of_difference(test, mean(test)),
        elo_of_difference(test, mean(test) - spread),
        elo_of_difference(test, mean(test) + spread),
    };
}

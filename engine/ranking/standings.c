#include "engine/ranking/standings.h"

#include "engine/base/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double BAND_WIDTH = 1;
static const double ROUNDING = 1e-9;

/* Sums that have been added to and taken from are this far from exact. */
static const double DRIFT = 1e-9;

enum ranking_order standings_choose_order(const struct plan *plan, int wanted)
{
    if (wanted > ORDER_CONTEST)
        return (enum ranking_order)wanted;
    return plan->sample || (wanted < 0 && plan_is_dealt(plan)) ? ORDER_RATING : ORDER_CONTEST;
}

static int ascending(double a, double b)
{
    return (a > b) - (a < b);
}

/* Figures that are equal on paper must tie, whatever rounding did to their last bits. */
static int roughly_ascending(double a, double b)
{
    return ascending(round(a / ROUNDING), round(b / ROUNDING));
}

static int by_value(const void *a, const void *b)
{
    return ascending(*(const double *)a, *(const double *)b);
}

static int by_mean(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    return roughly_ascending(b->mean, a->mean);
}

static int compare_points(struct points a, struct points b)
{
    return a.is_ranked && b.is_ranked ? roughly_ascending(b.mean, a.mean)
                                      : b.is_ranked - a.is_ranked;
}

/* Within a band, or in an order that has none. 0 for equals. */
static int compare_results(const struct standing *a, const struct standing *b)
{
    if (a->order == ORDER_POINTS)
        return compare_points(a->points, b->points);
    int order = a->band ? roughly_ascending(a->deviation, b->deviation)
                        : ascending(round(b->rating.elo * 1000), round(a->rating.elo * 1000));
    return order ? order : by_mean(a, b);
}

static int by_results(const void *left, const void *right)
{
    const struct standing *a = left;
    const struct standing *b = right;
    int order = compare_results(a, b);
    if (order == 0)
        order = (a->seniority > b->seniority) - (a->seniority < b->seniority);
    return order ? order : strcmp(a->name, b->name);
}

static void sort_in_bands(struct standing standings[], size_t count)
{
    qsort(standings, count, sizeof *standings, by_mean);
    for (size_t first = 0, end = 0, band = 1; first < count; first = end, band++) {
        while (end < count && standings[first].mean - standings[end].mean <= BAND_WIDTH + ROUNDING)
            standings[end++].band = band;
        qsort(standings + first, end - first, sizeof *standings, by_results);
    }
}

void standings_sort(struct standing standings[], size_t count, enum ranking_order order)
{
    for (size_t i = 0; i < count; i++)
        standings[i].order = order;
    if (order != ORDER_CONTEST)
        qsort(standings, count, sizeof *standings, by_results);
    else
        sort_in_bands(standings, count);
    for (size_t i = 0; i < count; i++) {
        bool is_equal = i > 0 && compare_results(&standings[i], &standings[i - 1]) == 0;
        standings[i].place = is_equal ? standings[i - 1].place : i + 1;
    }
}

/* The ratios are added in order of size, so that the order of the bots cannot show in the sums. */
static void measure_ratios(const struct tally *tally, double meetings, struct standing *standing)
{
    double *ratios = memory_zeroed(tally->count, sizeof *ratios);
    size_t count = 0;
    for (size_t opponent = 0; opponent < tally->count; opponent++) {
        if (opponent == standing->bot)
            continue;
        struct record record = tally_get(tally, standing->bot, opponent);
        if (record_matches(record) == 0)
            continue;
        double scale = meetings > 0 ? meetings / record_matches(record) : 1;
        ratios[count++] = (scale * record.wins + 1) / (scale * record.losses + 1);
    }
    qsort(ratios, count, sizeof *ratios, by_value);

    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < count; i++)
        sum += ratios[i];
    standing->mean = count ? sum / (double)count : 1;
    for (size_t i = 0; i < count; i++)
        squares += (ratios[i] - standing->mean) * (ratios[i] - standing->mean);
    standing->deviation = count ? sqrt(squares / (double)count) : 0;
    if (meetings > 0 && standing->deviation < ROUNDING) /* which the scaling has left */
        standing->deviation = 0;
    free(ratios);
}

struct standing *standings_measure(const struct tally *tally, const double weights[],
                                   double meetings)
{
    struct standing *standings = memory_zeroed(tally->count, sizeof *standings);
    struct rating *ratings = memory_zeroed(tally->count, sizeof *ratings);
    rating_fit(tally, weights, ratings);
    for (size_t bot = 0; bot < tally->count; bot++) {
        struct record record = tally_total(tally, bot);
        uint32_t matches = record_matches(record);
        standings[bot] = (struct standing){
            .bot = bot,
            .record = record,
            .share = matches ? record_points(record) / matches : 0,
            .rating = ratings[bot],
        };
        measure_ratios(tally, meetings, &standings[bot]);
    }
    free(ratings);
    return standings;
}

void ratio_sums_add(struct ratio_sums *sums, struct record record, int sign)
{
    if (record_matches(record) == 0)
        return;
    double ratio = record_ratio(record);
    sums->opponents += sign;
    sums->ratios += sign * ratio;
    sums->squares += sign * ratio * ratio;
    sums->shares += sign * record_points(record) / record_matches(record);
}

struct standing standing_of_sums(size_t bot, const char *name, const struct ratio_sums *sums)
{
    struct standing standing = {bot, name, .mean = 1};
    if (sums->opponents == 0)
        return standing;
    standing.mean = sums->ratios / sums->opponents;
    double variance = sums->squares / sums->opponents - standing.mean * standing.mean;
    standing.deviation = variance > DRIFT ? sqrt(variance) : 0;
    standing.rating.elo = RATING_MEAN * (2 * sums->shares / sums->opponents - 1);
    return standing;
}

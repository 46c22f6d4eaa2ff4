#include "engine/ranking/luck.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"
#include "engine/ranking/dice.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A large field is resampled fewer times, since each costs more. */
    MOST_RESAMPLES = 400,
    LEAST_RESAMPLES = 40,
    ALL_DRAWS = 150000000,
    DRAWS_A_PAIR_COSTS = 10,
    MOST_DRAWS = 32,    /* for one pair in one resample */
    OUTSIDE_RANGE = 40, /* one resample in so many is left out at each end */
};

/*
 * Some fields follow their ratings, and in others each pair has its own story. Each resample gives
 * the ratings a weight, in matches, from this range.
 */
static const double LEAST_PRIOR = 0.5;
static const double MOST_PRIOR = 100;

/* The parts of a pair's matches that the later player won and lost. */
struct rates {
    double won, lost;
};

struct resampling {
    const struct evidence *evidence;
    struct rating *ratings;               /* each player's */
    struct points *points, *lucky_points; /* the same: as they are, and in one resample */
    double draw_rate;                     /* of the whole field */
    double usual_independent;             /* of a pair */
    double rivalry; /* at a table one bot's luck is the others' loss, which widens their gaps */
    uint64_t dice;

    /* Of one resample. */
    double trust;              /* the weight of a pair's own results, from 0 to 1 */
    double *lucky_elos;        /* each player's rating, moved by luck */
    double *odds;              /* the same, as odds against 0 */
    uint32_t legs[MOST_DRAWS]; /* that every pair draws, if they share their runs */
    struct ratio_sums *sums;   /* each player's */
};

static struct rates rates_of(struct record record)
{
    double matches = record_matches(record);
    return (struct rates){record.wins / matches, record.losses / matches};
}

static int draw_order(struct resampling *resampling, size_t pair, uint32_t draw)
{
    const struct evidence *evidence = resampling->evidence;
    if (!evidence->orders) {
        struct record record = evidence->tally.records[pair];
        uint32_t match = dice_draw_below(&resampling->dice, record_matches(record));
        return match < record.wins ? 1 : match < record.wins + record.losses ? -1 : 0;
    }
    uint32_t match = evidence->shares_runs ? resampling->legs[draw]
                                           : dice_draw_below(&resampling->dice, evidence->matches);
    return evidence->orders[pair * evidence->matches + match];
}

/* How far a pair's rates move if its matches are drawn again from those that were played. */
static struct rates draw_departure(struct resampling *resampling, size_t pair)
{
    const struct evidence *evidence = resampling->evidence;
    /* One less than there are makes the variance right, and fewer still are scaled down to it. */
    uint32_t due = evidence->independent[pair] - 1;
    uint32_t count = due < MOST_DRAWS ? due : MOST_DRAWS;
    struct record drawn = {0};
    for (uint32_t i = 0; i < count; i++) {
        int order = draw_order(resampling, pair, i);
        drawn.wins += order == 1;
        drawn.losses += order == -1;
        drawn.draws += order == 0;
    }
    if (record_matches(drawn) == 0)
        return (struct rates){0};
    struct rates real = rates_of(evidence->tally.records[pair]);
    struct rates again = rates_of(drawn);
    double scale = sqrt(resampling->trust * count / due);
    return (struct rates){scale * (again.won - real.won), scale * (again.lost - real.lost)};
}

static struct rates resample_pair(struct resampling *resampling, size_t a, size_t b)
{
    size_t pair = tally_index(a, b);
    struct rates real = rates_of(resampling->evidence->tally.records[pair]);
    if (resampling->evidence->is_forfeited[pair])
        return real;
    double share = resampling->odds[a] / (resampling->odds[a] + resampling->odds[b]);
    double level = fmin(resampling->draw_rate / 2, fmin(share, 1 - share));
    struct rates departure = draw_departure(resampling, pair);
    double trust = resampling->trust;
    if (!resampling->evidence->orders) { /* a bot's luck at a table moves all its pairs together */
        double luck = share - rating_share(resampling->ratings[a].elo, resampling->ratings[b].elo);
        departure = (struct rates){departure.won + trust * luck, departure.lost - trust * luck};
    }
    return (struct rates){
        fmax(0, trust * real.won + (1 - trust) * (share - level) + departure.won),
        fmax(0, trust * real.lost + (1 - trust) * (1 - share - level) + departure.lost),
    };
}

static void add_rates(struct ratio_sums *sums, double won, double lost, double matches)
{
    double ratio = (won * matches + 1) / (lost * matches + 1);
    *sums = (struct ratio_sums){sums->opponents + 1, sums->ratios + ratio,
                                sums->squares + ratio * ratio, sums->shares + (1 + won - lost) / 2};
}

static double draw_luck(struct resampling *resampling, double margin)
{
    return dice_draw_normal(&resampling->dice) * margin / RATING_Z_95 * resampling->rivalry;
}

/* Luck comes partly through the matches and partly through the ratings. */
static void begin_resample(struct resampling *resampling)
{
    const struct evidence *evidence = resampling->evidence;
    uint64_t *dice = &resampling->dice;
    double prior = LEAST_PRIOR * maths_pow(MOST_PRIOR / LEAST_PRIOR, dice_draw(dice));
    resampling->trust = resampling->usual_independent / (resampling->usual_independent + prior);
    for (size_t player = 0; player < evidence->tally.count; player++) {
        struct rating rating = resampling->ratings[player];
        double luck = draw_luck(resampling, rating.margin);
        resampling->odds[player] =
            maths_exp((rating.elo + luck - RATING_MEAN) / RATING_ELO_PER_LOGIT);
        resampling->sums[player] = (struct ratio_sums){0};
    }
    for (int i = 0; i < MOST_DRAWS; i++)
        resampling->legs[i] = dice_draw_below(dice, evidence->matches);
}

static void resample_players(struct resampling *resampling)
{
    const struct tally *tally = &resampling->evidence->tally;
    begin_resample(resampling);
    for (size_t a = 0; a < tally->count; a++) {
        for (size_t b = 0; b < a; b++) {
            double matches = record_matches(tally->records[tally_index(a, b)]);
            if (matches == 0)
                continue;
            struct rates rates = resample_pair(resampling, a, b);
            matches = resampling->evidence->meetings > 0 ? resampling->evidence->meetings : matches;
            add_rates(&resampling->sums[a], rates.won, rates.lost, matches);
            add_rates(&resampling->sums[b], rates.lost, rates.won, matches);
        }
    }
}

/* In a deal the pairs are too uneven for shares to stand for ratings. */
static void resample_ratings(struct resampling *resampling)
{
    for (size_t player = 0; player < resampling->evidence->tally.count; player++) {
        struct rating rating = resampling->ratings[player];
        resampling->lucky_elos[player] = rating.elo + draw_luck(resampling, rating.margin);
    }
}

static void resample_points(struct resampling *resampling)
{
    for (size_t player = 0; player < resampling->evidence->tally.count; player++) {
        struct points points = resampling->points[player];
        points.mean += draw_luck(resampling, points.margin);
        resampling->lucky_points[player] = points;
    }
}

static void resampling_init(struct resampling *resampling, const struct standing standings[],
                            const struct round_robin *robin, const struct evidence *evidence)
{
    *resampling = (struct resampling){
        .evidence = evidence,
        .ratings = memory_zeroed(robin->player_count, sizeof(struct rating)),
        .points = memory_zeroed(robin->player_count, sizeof(struct points)),
        .lucky_points = memory_zeroed(robin->player_count, sizeof(struct points)),
        .rivalry = round_robin_is_dealt(robin) ? sqrt(1 + 1 / fmax(robin->player_count - 1, 1)) : 1,
        .lucky_elos = memory_zeroed(robin->player_count, sizeof(double)),
        .odds = memory_zeroed(robin->player_count, sizeof(double)),
        .sums = memory_zeroed(robin->player_count, sizeof(struct ratio_sums)),
    };
    for (size_t i = 0; i < robin->entrant_count; i++) {
        resampling->ratings[robin->player_of[standings[i].bot]] = standings[i].rating;
        resampling->points[robin->player_of[standings[i].bot]] = standings[i].points;
    }
    size_t pairs = tally_pairs_among(robin->player_count);
    double draws = 0;
    double matches = 0;
    for (size_t pair = 0; pair < pairs; pair++) {
        draws += evidence->tally.records[pair].draws;
        matches += record_matches(evidence->tally.records[pair]);
        resampling->usual_independent += evidence->independent[pair] / (double)pairs;
    }
    resampling->draw_rate = draws / fmax(matches, 1);
}

static void resampling_finish(struct resampling *resampling)
{
    free(resampling->ratings);
    free(resampling->points);
    free(resampling->lucky_points);
    free(resampling->lucky_elos);
    free(resampling->odds);
    free(resampling->sums);
}

static size_t count_resamples(const struct resampling *resampling)
{
    double pairs = (double)tally_pairs_among(resampling->evidence->tally.count);
    double draws = pairs * (DRAWS_A_PAIR_COSTS + fmin(resampling->usual_independent, MOST_DRAWS));
    return (size_t)fmin(fmax(ALL_DRAWS / (draws + 1), LEAST_RESAMPLES), MOST_RESAMPLES);
}

/* For each entrant, its best and its worst rank in each resample. They differ if it has equals. */
struct ranks {
    size_t resamples;
    uint32_t *best, *worst;
};

static void note_ranks(struct ranks *ranks, size_t resample, const struct standing table[],
                       size_t count)
{
    for (size_t i = count, last = count; i-- > 0;) {
        ranks->best[table[i].bot * ranks->resamples + resample] = (uint32_t)table[i].place;
        ranks->worst[table[i].bot * ranks->resamples + resample] = (uint32_t)last;
        last = table[i].place == i + 1 ? i : last;
    }
}

static int by_value(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

static size_t nth_least(uint32_t values[], size_t count, size_t index)
{
    qsort(values, count, sizeof *values, by_value);
    return values[index];
}

static void read_ranges(struct standing standings[], size_t count, const struct ranks *ranks)
{
    size_t size = ranks->resamples;
    size_t outside = (size - 1) / OUTSIDE_RANGE;
    for (size_t i = count, last = count; i-- > 0;) {
        struct standing *standing = &standings[i];
        size_t low = nth_least(ranks->best + standing->bot * size, size, outside);
        size_t high = nth_least(ranks->worst + standing->bot * size, size, size - 1 - outside);
        standing->rank_low = low < standing->place ? low : standing->place;
        standing->rank_high = high > last ? high : last;
        last = standing->place == i + 1 ? i : last;
    }
}

void luck_set_ranges(struct standing standings[], const struct round_robin *robin,
                     const struct evidence *evidence, enum ranking_order order)
{
    size_t count = robin->entrant_count;
    struct resampling resampling;
    resampling_init(&resampling, standings, robin, evidence);
    bool draws_ratings = order == ORDER_RATING && round_robin_is_dealt(robin);
    size_t resamples = draws_ratings ? MOST_RESAMPLES : count_resamples(&resampling);
    struct ranks ranks = {resamples, memory_zeroed(count * resamples, sizeof(uint32_t)),
                          memory_zeroed(count * resamples, sizeof(uint32_t))};
    struct standing *table = memory_zeroed(count, sizeof *table);
    for (size_t resample = 0; resample < resamples; resample++) {
        (order == ORDER_POINTS ? resample_points
         : draws_ratings       ? resample_ratings
                               : resample_players)(&resampling);
        for (size_t i = 0; i < count; i++) {
            table[i] = standing_of_sums(i, "", &resampling.sums[robin->player_of[i]]);
            table[i].points = resampling.lucky_points[robin->player_of[i]];
            if (draws_ratings)
                table[i].rating.elo = resampling.lucky_elos[robin->player_of[i]];
        }
        standings_sort(table, count, order);
        note_ranks(&ranks, resample, table, count);
    }
    read_ranges(standings, count, &ranks);
    free(table);
    free(ranks.best);
    free(ranks.worst);
    resampling_finish(&resampling);
}

#include "engine/ranking/estimate.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"
#include "engine/ranking/dice.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A large field has fewer outcomes imagined, since each costs more. */
    MOST_OUTCOMES = 400,
    LEAST_OUTCOMES = 40,
    PAIRS_IMAGINED = 30000,
    MOST_MATCHES_IMAGINED = 40, /* of one pair; more are taken to go the same way */
    OUTSIDE_RANGE = 40,         /* one outcome in so many is left out at each end */
};

/*
 * Some fields follow their ratings, and in others each pair has its own story. Each outcome gives
 * the ratings a weight, in matches, from this range.
 */
static const double LEAST_PRIOR = 1;
static const double MOST_PRIOR = 30;

/* How far a newcomer may be from the mean of a field that shows no spread, in rating points. */
static const double LEAST_SPREAD = 250;

/* Weights for a pair's next match. */
struct urn {
    double wins, losses, draws;
};

static struct urn urn_of(struct record record, double share, double draw_rate, double prior)
{
    double draws = fmin(draw_rate, 2 * fmin(share, 1 - share));
    return (struct urn){record.wins + prior * (share - draws / 2),
                        record.losses + prior * (1 - share - draws / 2),
                        record.draws + prior * draws};
}

/* Fills a record up to `matches`, in the proportions of `rest`. */
static struct record fill_record(struct record record, struct urn rest, uint32_t matches)
{
    uint32_t left = matches - record_matches(record);
    double scale = left / (rest.wins + rest.losses + rest.draws);
    uint32_t wins = (uint32_t)lround(rest.wins * scale);
    uint32_t decided = (uint32_t)lround((rest.wins + rest.losses) * scale);
    return record_sum(record, (struct record){wins, decided - wins, left - decided});
}

struct record estimate_record(struct record record, double share, uint32_t matches)
{
    if (record_matches(record) >= matches)
        return record;
    return fill_record(record, urn_of(record, share, 0, ESTIMATE_PRIOR_MATCHES), matches);
}

/* Each imagined result makes the same result likelier, as a real one would. */
static struct record imagine_record(struct record record, struct urn urn, uint32_t matches,
                                    uint64_t *dice)
{
    struct urn rest = {0};
    for (uint32_t i = 0; i < MOST_MATCHES_IMAGINED && record_matches(record) + i < matches; i++) {
        double ball = dice_draw(dice) * (urn.wins + urn.losses + urn.draws);
        bool is_win = ball < urn.wins;
        bool is_decided = ball < urn.wins + urn.losses;
        struct urn one = {is_win, is_decided && !is_win, !is_decided};
        urn = (struct urn){urn.wins + one.wins, urn.losses + one.losses, urn.draws + one.draws};
        rest = (struct urn){rest.wins + one.wins, rest.losses + one.losses, rest.draws + one.draws};
    }
    return fill_record(record, rest, matches);
}

struct model {
    const struct debut *debut;
    struct rating rating;
    double draw_rate;
    bool is_partial;
    uint64_t dice;
    struct standing *table; /* room for one outcome */
};

struct outcome {
    size_t rank;
    struct standing standing;
};

static bool is_to_be_met(const struct debut *debut, size_t rival)
{
    return rival != debut->newcomer && !debut->rivals[rival].is_twin;
}

static struct standing standing_of_rival(const struct debut *debut, size_t rival,
                                         const struct ratio_sums *sums)
{
    struct standing standing = standing_of_sums(rival, debut->rivals[rival].name, sums);
    standing.seniority = debut->rivals[rival].seniority;
    standing.points = debut->rivals[rival].points;
    return standing;
}

static struct outcome imagine_outcome(struct model *model)
{
    const struct debut *debut = model->debut;
    double elo =
        model->rating.elo + dice_draw_normal(&model->dice) * model->rating.margin / RATING_Z_95;
    double prior = LEAST_PRIOR * maths_pow(MOST_PRIOR / LEAST_PRIOR, dice_draw(&model->dice));
    struct ratio_sums own = {0};
    for (size_t i = 0; i < debut->count; i++) {
        const struct rival *rival = &debut->rivals[i];
        struct ratio_sums sums = rival->sums;
        struct record record = rival->record;
        if (is_to_be_met(debut, i) && record_matches(record) < debut->matches) {
            double share = rating_share(elo, rival->rating);
            record = imagine_record(record, urn_of(record, share, model->draw_rate, prior),
                                    debut->matches, &model->dice);
        }
        if (!rival->is_copy)
            ratio_sums_add(&own, record, 1);
        if (!debut->rivals[debut->newcomer].is_copy)
            ratio_sums_add(&sums, record_reversed(record), 1);
        model->table[i] = standing_of_rival(debut, i, &sums);
    }
    struct points points = debut->rivals[debut->newcomer].points;
    if (debut->order == ORDER_POINTS && model->is_partial)
        points.mean += dice_draw_normal(&model->dice) * points.margin / RATING_Z_95;
    for (size_t i = 0; i < debut->count; i++) {
        if (!is_to_be_met(debut, i)) {
            model->table[i] = standing_of_rival(debut, i, &own);
            model->table[i].points = points;
        }
    }
    standings_sort(model->table, debut->count, debut->order);
    size_t place = 0;
    while (model->table[place].bot != debut->newcomer)
        place++;
    return (struct outcome){place + 1, model->table[place]};
}

/* A newcomer is at first taken to be like the others. */
static struct rating rating_of_field(const struct debut *debut)
{
    double sum = 0;
    double squares = 0;
    for (size_t i = 0; i < debut->count; i++) {
        double rating = i == debut->newcomer ? RATING_MEAN : debut->rivals[i].rating;
        sum += rating;
        squares += rating * rating;
    }
    double mean = sum / (double)debut->count;
    double variance = squares / (double)debut->count - mean * mean;
    return (struct rating){mean, RATING_Z_95 * sqrt(variance + LEAST_SPREAD * LEAST_SPREAD)};
}

static struct record counted_record(const struct rival *rival)
{
    return rival->is_copy ? (struct record){0} : rival->record;
}

/* With `is_wary`, many matches against one opponent tell less than as many against several. */
static struct rating rate(const struct debut *debut, bool is_wary)
{
    struct performance *performances = memory_zeroed(debut->count, sizeof *performances);
    for (size_t i = 0; i < debut->count; i++) {
        struct record record = counted_record(&debut->rivals[i]);
        double matches = record_matches(record);
        double weight =
            is_wary ? (ESTIMATE_PRIOR_MATCHES + 1) / (ESTIMATE_PRIOR_MATCHES + matches) : 1;
        weight *= debut->seats > 2 ? 3.0 / (debut->seats + 1) : 1;
        performances[i] = (struct performance){debut->rivals[i].rating, weight * matches,
                                               weight * record_points(record)};
    }
    struct rating prior = is_wary ? rating_of_field(debut) : RATING_PRIOR;
    struct rating rating = rating_fit_one(performances, debut->count, prior);
    free(performances);
    return rating;
}

static int by_rank(const void *left, const void *right)
{
    const struct outcome *a = left;
    const struct outcome *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->standing.mean < b->standing.mean) - (a->standing.mean > b->standing.mean);
}

static size_t outcomes_to_imagine(const struct debut *debut)
{
    return (size_t)fmin(fmax(PAIRS_IMAGINED / (double)debut->count, LEAST_OUTCOMES), MOST_OUTCOMES);
}

struct rating estimate_rating(const struct debut *debut)
{
    return rate(debut, false);
}

static struct rating centre(const struct debut *debut, struct rating rating)
{
    double sum = 0;
    double sources = 0;
    for (size_t i = 0; i < debut->count; i++) {
        if (!debut->rivals[i].is_copy) {
            sum += is_to_be_met(debut, i) ? debut->rivals[i].rating : rating.elo;
            sources++;
        }
    }
    rating.elo += RATING_MEAN - sum / sources;
    return rating;
}

struct estimate estimate_place(struct debut *debut)
{
    struct record played = {0};
    bool is_partial = false;
    for (size_t i = 0; i < debut->count; i++) {
        played = record_sum(played, counted_record(&debut->rivals[i]));
        is_partial |=
            is_to_be_met(debut, i) && record_matches(debut->rivals[i].record) < debut->matches;
    }
    double matches = record_matches(played);
    struct model model = {
        .debut = debut,
        .rating = rate(debut, true),
        .draw_rate = (played.draws + 0.5) / (matches + 5),
        .is_partial = is_partial,
        .table = memory_zeroed(debut->count, sizeof(struct standing)),
    };
    size_t count = is_partial ? outcomes_to_imagine(debut) : 1;
    struct outcome *outcomes = memory_zeroed(count, sizeof *outcomes);
    for (size_t i = 0; i < count; i++)
        outcomes[i] = imagine_outcome(&model);
    qsort(outcomes, count, sizeof *outcomes, by_rank);

    size_t outside = (count - 1) / OUTSIDE_RANGE;
    struct estimate estimate = {
        .is_partial = is_partial,
        .rank = outcomes[count / 2].rank,
        .rank_low = outcomes[outside].rank,
        .rank_high = outcomes[count - 1 - outside].rank,
        .standing = outcomes[count / 2].standing,
        .likely_rating = model.rating.elo,
    };
    estimate.standing.record = played;
    estimate.standing.points = debut->rivals[debut->newcomer].points;
    estimate.standing.share = matches > 0 ? record_points(played) / matches : 0;
    estimate.standing.rating = centre(debut, estimate_rating(debut));
    for (size_t place = 0; place < debut->count; place++)
        debut->rivals[model.table[place].bot].place = place;
    free(outcomes);
    free(model.table);
    return estimate;
}

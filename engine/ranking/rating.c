#include "engine/ranking/rating.h"

#include "engine/base/maths.h"
#include "engine/base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PASSES = 200 };

static const double PRIOR_PRECISION =
    RATING_ELO_PER_LOGIT * RATING_ELO_PER_LOGIT / (RATING_PRIOR_DEVIATION * RATING_PRIOR_DEVIATION);
static const double LONGEST_STEP = 1;
static const double CLOSE_ENOUGH = 1e-9;

struct fit {
    size_t count;
    double *strengths; /* in log-odds */
    double *vector;    /* the gradient, and then the step */
    double *matrix;    /* the information, and then its Cholesky factor; the lower triangle */
};

static double *row(const struct fit *fit, size_t index)
{
    return fit->matrix + index * fit->count;
}

static void differentiate(struct fit *fit, const struct tally *tally, const double weights[])
{
    for (size_t a = 0; a < fit->count; a++) {
        fit->vector[a] = -PRIOR_PRECISION * fit->strengths[a];
        row(fit, a)[a] = PRIOR_PRECISION;
        for (size_t b = 0; b < a; b++) {
            struct record record = tally_get(tally, a, b);
            double chance = 1 / (1 + maths_exp(fit->strengths[b] - fit->strengths[a]));
            double surprise = record_points(record) - record_matches(record) * chance;
            double weight = weights ? weights[tally_index(a, b)] : 1;
            double information = weight * record_matches(record) * chance * (1 - chance);
            fit->vector[a] += surprise;
            fit->vector[b] -= surprise;
            row(fit, a)[a] += information;
            row(fit, b)[b] += information;
            row(fit, a)[b] = -information;
        }
    }
}

static double dot(const double *a, const double *b, size_t count)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += a[i] * b[i];
    return sum;
}

static void factorise(struct fit *fit)
{
    for (size_t a = 0; a < fit->count; a++) {
        for (size_t b = 0; b <= a; b++) {
            double rest = row(fit, a)[b] - dot(row(fit, a), row(fit, b), b);
            row(fit, a)[b] = a == b ? sqrt(rest) : rest / row(fit, b)[b];
        }
    }
}

static void solve_forwards(struct fit *fit)
{
    for (size_t a = 0; a < fit->count; a++)
        fit->vector[a] = (fit->vector[a] - dot(row(fit, a), fit->vector, a)) / row(fit, a)[a];
}

static void solve_backwards(struct fit *fit)
{
    for (size_t a = fit->count; a-- > 0;) {
        fit->vector[a] /= row(fit, a)[a];
        for (size_t b = 0; b < a; b++)
            fit->vector[b] -= row(fit, a)[b] * fit->vector[a];
    }
}

/* One damped step of Newton's method. Returns the length of the full step. */
static double improve(struct fit *fit, const struct tally *tally)
{
    differentiate(fit, tally, NULL);
    factorise(fit);
    solve_forwards(fit);
    solve_backwards(fit);
    double length = 0;
    for (size_t a = 0; a < fit->count; a++)
        length = fmax(length, fabs(fit->vector[a]));
    for (size_t a = 0; a < fit->count; a++)
        fit->strengths[a] += fit->vector[a] * LONGEST_STEP / fmax(length, LONGEST_STEP);
    return length;
}

/* Matches show only differences, so this is of the bot's strength less the mean strength. */
static double variance(struct fit *fit, size_t bot)
{
    for (size_t a = 0; a < fit->count; a++)
        fit->vector[a] = (a == bot) - 1 / (double)fit->count;
    solve_forwards(fit);
    return dot(fit->vector, fit->vector, fit->count);
}

void rating_fit(const struct tally *tally, const double weights[], struct rating ratings[])
{
    size_t count = tally->count;
    struct fit fit = {
        .count = count,
        .strengths = memory_zeroed(count, sizeof(double)),
        .vector = memory_zeroed(count, sizeof(double)),
        .matrix = memory_zeroed(count * count, sizeof(double)),
    };
    for (int pass = 0; pass < MOST_PASSES; pass++)
        if (improve(&fit, tally) < CLOSE_ENOUGH)
            break;
    differentiate(&fit, tally, weights);
    factorise(&fit);
    for (size_t bot = 0; bot < count; bot++) {
        ratings[bot].elo = RATING_MEAN + RATING_ELO_PER_LOGIT * fit.strengths[bot];
        ratings[bot].margin = RATING_Z_95 * RATING_ELO_PER_LOGIT * sqrt(variance(&fit, bot));
    }
    free(fit.strengths);
    free(fit.vector);
    free(fit.matrix);
}

double rating_share(double elo, double opponent)
{
    return 1 / (1 + maths_exp((opponent - elo) / RATING_ELO_PER_LOGIT));
}

struct rating rating_fit_one(const struct performance performances[], size_t count,
                             struct rating prior)
{
    double spread = prior.margin / RATING_Z_95 / RATING_ELO_PER_LOGIT;
    double elo = prior.elo;
    double information = 0;
    double step = INFINITY;
    for (int pass = 0; pass < MOST_PASSES && fabs(step) > CLOSE_ENOUGH; pass++) {
        information = 1 / (spread * spread);
        double surprise = information * (prior.elo - elo) / RATING_ELO_PER_LOGIT;
        for (const struct performance *each = performances; each < performances + count; each++) {
            double chance = rating_share(elo, each->opponent);
            surprise += each->points - each->matches * chance;
            information += each->matches * chance * (1 - chance);
        }
        step = surprise / information;
        elo += RATING_ELO_PER_LOGIT * step * LONGEST_STEP / fmax(fabs(step), LONGEST_STEP);
    }
    return (struct rating){elo, RATING_Z_95 * RATING_ELO_PER_LOGIT / sqrt(information)};
}

/* Bradley-Terry ratings on the Elo scale. docs/ranking.md has the method. */
#pragma once

#include "engine/ranking/tally.h"

enum { RATING_MEAN = 1500 };

/* Elo points for each unit of log-odds. */
#define RATING_ELO_PER_LOGIT (400 / 2.302585092994045684)

/* Standard errors on each side of a 95% interval. */
#define RATING_Z_95 1.959963984540054

struct rating {
    double elo;
    double margin; /* the 95% interval is elo - margin to elo + margin */
};

/* A weak normal prior, of 1,000 Elo around the mean, is what keeps an unbeaten bot finite. */
#define RATING_PRIOR_DEVIATION 1000.0
#define RATING_PRIOR ((struct rating){RATING_MEAN, RATING_Z_95 * RATING_PRIOR_DEVIATION})

/* The part of the points that a bot is expected to take from an opponent. */
double rating_share(double elo, double opponent);

/*
 * One rating for each bot of the tally. They average RATING_MEAN, and are always finite.
 * Only the margins heed `weights`, which is NULL or says for each pair how much a match of it
 * tells.
 */
void rating_fit(const struct tally *tally, const double weights[], struct rating ratings[]);

/* How a bot did against an opponent whose rating is taken as known. */
struct performance {
    double opponent, matches, points;
};

/* One bot's rating, in linear time. */
struct rating rating_fit_one(const struct performance performances[], size_t count,
                             struct rating prior);

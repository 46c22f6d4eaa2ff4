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

/* One rating for each bot of the tally. They average RATING_MEAN, and are always finite. */
void rating_fit(const struct tally *tally, struct rating ratings[]);

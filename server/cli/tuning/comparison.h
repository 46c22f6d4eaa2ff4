/* Plays duels between NEW and OLD until it is clear which is better. */
#pragma once

#include "engine/ranking/sequential.h"
#include "server/cli/tuning/duels.h"

enum { USUAL_MARGIN = 30, USUAL_MAX_SEEDS = 2000 };

struct comparison {
    int64_t margin, max_seeds; /* from the caller */

    struct judge judge;
    struct duels *duels;
    struct sequential test;
    struct problems problems[SIDES];
};

/* Gives the document of koth compare --json, or NULL with an error. */
json_t *comparison_play(struct comparison *comparison, struct duels *duels,
                        const struct arguments *arguments, struct error *error);

/* These take that document. The first says who played and the Elo difference, but no verdict. */
void comparison_show_estimate(const json_t *document);
void comparison_show_problems(const json_t *document, int side);

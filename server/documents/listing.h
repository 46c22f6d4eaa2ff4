/* A tournament's match as it is listed, and how it counts in the standings. */
#pragma once

#include "engine/ranking/entrant.h"
#include "engine/replay/replay.h"

#include <jansson.h>

/* How the two bots of a pair finished in one leg. */
struct pair_result {
    int bots_found; /* both, if it was played */
    struct finish finishes[MATCH_MAX_RUNS];
};

struct judgement {
    bool counts;
    int order; /* from the first bot's side */
    const char *reason;
};

struct judgement listing_judge(const struct entrant *const pair[],
                               const struct pair_result *result);

/* Which matches a request wants, by how they counted. */
struct outcome_filter {
    enum { OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW, OUTCOME_ANY } outcome; /* for its "bot" */
    bool with_voided; /* those that count for nobody too, if any outcome will do */
};

bool listing_read_filter(struct outcome_filter *filter, const json_t *request, struct error *error);

/* `seat` is that of the request's "bot". */
bool listing_passes(const struct outcome_filter *filter, struct judgement judgement, int seat);

/* {winner, reason} */
json_t *listing_describe_judgement(struct judgement judgement);

/* {match, bots, scores, forfeits, played, winner, reason}. It takes over `id`. */
json_t *listing_describe(json_t *id, const struct game *game, const struct entrant *const pair[],
                         const struct pair_result *result);

/* A tournament's match as it is listed, and how it counts in the standings. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "engine/replay/replay.h"

#include <jansson.h>

/* The bots of one match, and how they finished. */
struct lineup {
    const struct game *game;
    const struct entrant *bots[MATCH_MAX_BOTS];
    uint64_t benched, removed; /* sets of seats */
    bool is_dealt, was_played;
    struct finish finishes[MATCH_MAX_BOTS];
};

/* One of a deal's, with no result yet. A copy's seat has the original. */
struct lineup listing_line_up(const struct round_robin *robin, const struct fixture *table);

struct judgement {
    int count;                      /* of bots; 0 if it counts for nobody */
    uint8_t places[MATCH_MAX_BOTS]; /* 0 for one that has been removed */
    const char *reason;             /* for the first place */
};

struct judgement listing_judge(const struct lineup *lineup);

/* The same from what listing_describe gave, but for the reason. */
struct judgement listing_read_judgement(const json_t *listed);

/* Which matches a request wants, by how they counted. */
struct outcome_filter {
    enum { OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW, OUTCOME_ANY } outcome; /* for its "bot" */
    bool with_voided; /* those that count for nobody too, if any outcome will do */
};

bool listing_read_filter(struct outcome_filter *filter, const json_t *request, struct error *error);

/*
 * The seats are those of the request's "bot" and "opponent", or -1. With both, the outcome is
 * between the two. Otherwise a win is first place alone, and a draw is a share of it.
 */
bool listing_passes(const struct outcome_filter *filter, const struct judgement *judgement,
                    int seat, int other);

/* {winner, reason}, and with more than two bots {places} */
json_t *listing_describe_judgement(const struct lineup *lineup);

/* That and {match, bots, scores, forfeits, played}. It takes over `id`. */
json_t *listing_describe(json_t *id, const struct lineup *lineup);

/*
 * The latest that is known of how a game's bots do against one another, from tournaments and from
 * provisional matches. It keeps each bot's sums, so that a newcomer is placed in linear time.
 */
#pragma once

#include "engine/ranking/entrant.h"
#include "engine/ranking/estimate.h"

/* All zero is an empty ladder. */
struct ladder {
    struct tally tally; /* between its rungs */
    struct rung *rungs;
    size_t *rung_of; /* by the bot's id: 1 + its rung, or 0 */
    size_t id_count;
};

void ladder_finish(struct ladder *ladder);

/*
 * Each of these takes the results of an event, by the entrants' order. Events may finish in any
 * order: a pair's record is that of the one with the highest id. One of fewer than `matches`
 * is filled up with what the ratings expect.
 */
void ladder_add_tournament(struct ladder *ladder, int64_t event, const struct entrant entrants[],
                           const struct tally *tally, const double ratings[], uint32_t matches);

/* Reads the rivals' records, and the debut's `matches`. */
void ladder_add_newcomer(struct ladder *ladder, int64_t event, const struct entrant entrants[],
                         struct debut *debut);

/* After either. It does nothing unless that event is the latest to have ranked the bot. */
void ladder_set_points(struct ladder *ladder, int64_t event, int64_t bot, struct points points);

/* Sets each rival's rating, its points, and its sums against the other entrants but the newcomer
 * and copies. */
void ladder_describe(const struct ladder *ladder, const struct entrant entrants[],
                     struct debut *debut);

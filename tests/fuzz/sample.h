/* A short match of each game, which the seeds record and the targets take as the job at hand. */
#pragma once

#include "engine/replay/match.h"

#define SAMPLE_SEED "fuzz"

/* Between the deliveries in one input of the messages target. */
#define SAMPLE_SEPARATOR "<NEXT>"

/* With no run played yet. */
static inline void sample_match_init(struct match *match, const struct game *game, int bot_count)
{
    struct setting setting;
    setting_init(&setting, game);
    match_init(match, &setting, SAMPLE_SEED, (const char *const[]){"One", "Two"}, bot_count);
    setting_finish(&setting);
}

/* One match outside any tournament: its jobs, and then its replay and reports. */
#pragma once

#include "engine/replay/replay.h"

struct match {
    struct replay replay; /* its runs are filled in as results come */
    struct report reports[MATCH_MAX_BOTS];
};

/* Copies what it is given. */
void match_init(struct match *match, const struct setting *setting, const char *seed,
                const char *const names[], int bot_count);
void match_finish(struct match *match);

/* `sources` has one for each bot. The job points into the match. */
struct job match_job(const struct match *match, int run, const struct source *const sources[]);

/* Takes over what is in `result`. */
void match_take_result(struct match *match, int run, struct result *result);

/* Plays a recorded run again, with no bot. */
#pragma once

#include "engine/match/play.h"

struct playback {
    struct play play;
    const struct run *run;
    struct tape tape;
};

/* The caller finishes `playback`, whether or not this succeeds. */
bool playback_init(struct playback *playback, const struct rules *rules, const char *seed,
                   const struct run *run, struct error *error);
void playback_finish(struct playback *playback);

/* The actions of the next step, which must then go to play_step. NULL when there is none. */
const struct action *playback_next(struct playback *playback);

/* Plays any steps that are left, and checks that the run ends as its record says. */
bool playback_conclude(struct playback *playback, struct error *error);

/* Plays a whole run, and checks that it ends as its record says. */
bool playback_verify(const struct rules *rules, const char *seed, const struct run *run,
                     struct error *error);

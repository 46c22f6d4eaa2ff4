/* What the viewer draws: a game's stage, and a scene for each step. docs/replays.md has the form.
 */
#pragma once

#include "engine/match/play.h"
#include "engine/replay/replay.h"

enum { FILM_MAX_STEPS = 100000 };

/* Each appends one JSON value. */
void film_write_scene(const struct play *play, struct buffer *out);

/* {step_seconds, stage, scenes}, with the one scene that there is so far. */
void film_write_opening(const struct play *play, struct buffer *out);

/* A list of the same, one for each run, with all their scenes. */
bool film_write_runs(const struct replay *replay, struct buffer *out, struct error *error);

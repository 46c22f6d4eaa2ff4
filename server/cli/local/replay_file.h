/* Replays as a command line names them. */
#pragma once

#include "engine/replay/replay.h"

/* Reads it and plays it through. The caller finishes `replay`, which starts zeroed, either way. */
bool replay_file_read(struct replay *replay, const char *path, struct error *error);

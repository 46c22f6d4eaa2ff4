/* --trace, for every command that has a match in hand. */
#pragma once

#include "engine/replay/replay.h"
#include "server/cli/command.h"

extern const struct flag flag_trace;

/* Does nothing without the flag. */
bool trace_file_write(const struct replay *replay, struct doer *doer,
                      const struct arguments *arguments, struct error *error);

/* The replay that a command's first operand names: a file, or with --from a match of that folder.
 */
#pragma once

#include "engine/replay/replay.h"
#include "server/cli/command.h"

/*
 * Reads and verifies it, unless --trace or --html would write over it, or over a bot.
 * The caller finishes `replay`, which starts zeroed, either way.
 */
bool replay_file_read(struct replay *replay, struct doer *doer, const struct arguments *arguments,
                      struct error *error);

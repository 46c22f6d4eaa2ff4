/* Every subcommand, in the order of the help. */
#include "server/cli/command.h"

extern const struct command command_match, command_tournament, command_replay_verify;

const struct command *const commands[] = {
    &command_match,
    &command_tournament,
    &command_replay_verify,
    NULL,
};

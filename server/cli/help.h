/* --help and --version. */
#pragma once

#include "engine/base/buffer.h"
#include "server/cli/command.h"

#include <stdio.h>

/* Lists the commands whose names start with `prefix`. */
void help_list_commands(FILE *out, const char *prefix);
void help_show_command(const struct command *command);
void help_show_version(void);

/* Appends the command's example, with a real game where it says GAME. */
void help_append_example(const struct command *command, struct buffer *out);

/* What the commands that write an archive share. */
#pragma once

#include "server/archive/writer.h"
#include "server/cli/command.h"

extern const struct flag flag_size, flag_with_source;
#define PUBLISHING_FLAGS &flag_size, &flag_with_source

/* Sets `size`, and drops `read_source` unless source is asked for. */
bool publishing_read_flags(const struct arguments *arguments, struct publication *publication,
                           struct error *error);

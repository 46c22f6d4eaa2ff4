/* Between a bot's files, in a folder or a ZIP file, and its one source. */
#pragma once

#include "engine/source/source.h"

struct zip;

/*
 * Reads the main file at `path`, and the modules beside it. With a `zip`, the path is inside that.
 * Messages call the file `name`. The caller finishes `source` either way. It is left empty unless
 * the main file could be read.
 */
bool bot_files_read(struct source *source, struct zip *zip, const char *path, const char *name,
                    size_t most, struct error *error);

/* Writes one file that gives `source` again: the modules that are beside it already are left out.
 */
bool bot_files_write_joined(const struct source *source, const char *path, struct error *error);

/*
 * Writes each file of a source's text, with the main one at `path`. If any is there already with
 * another content, it writes none.
 */
bool bot_files_write(const char *text, const char *path, struct error *error);

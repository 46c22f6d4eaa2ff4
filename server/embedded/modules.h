/* Some of the site's files, and all that they import. */
#pragma once

#include "server/embedded/assets.h"

#define WEB_FOLDER "server/web/"

/* All zero is an empty set. */
struct modules {
    const struct asset **files;
    size_t count;
};

void modules_add(struct modules *modules, const struct asset *file);
void modules_finish(struct modules *modules);

/*
 * The first file that `importer` imports after `*code`, which is moved to the path that names it.
 * That path ends at a quote. NULL if there is no other.
 */
const struct asset *modules_next_import(const struct asset *importer, const char **code);

/* The terms that must go with a library's file. NULL for one of our own. */
const struct asset *modules_licence(const struct asset *file);

/* The site's viewer and one match, as an HTML file that needs nothing else. */
#pragma once

#include "engine/replay/match.h"
#include "server/cli/command.h"

/* A bot whose file is not NULL has its log shown. */
bool page_write(const struct match *match, const char *const files[], struct doer *doer,
                const char *path, struct error *error);

extern const struct flag flag_html;

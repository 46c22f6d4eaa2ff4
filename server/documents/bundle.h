/* Exported submissions as a ZIP file. libzip writes it. */
#pragma once

#include "engine/base/buffer.h"

#include <jansson.h>

/* `files` are {path, source, created_at}, and `index` becomes index.csv. Appends to `out`. */
void bundle_write(const json_t *files, const char *index, struct buffer *out);

/* The pages of an archive: those of the server's site, with the folder in place of its API. */
#pragma once

#include "server/archive/folder.h"

#include <jansson.h>

bool web_write(struct folder *folder, const json_t *board, struct error *error);

/* From the file of a host's game to a game that can be played. */
#pragma once

#include "engine/base/names.h"
#include "server/config/config.h"

/* That of a game with no other: the file's, less its ending. */
struct name game_file_name(const char *path);

/* A `name` of NULL takes the file's. */
game_loader game_file_load;

/* What a leaderboard's figures do not say by themselves, in sentences that every format shows. */
#pragma once

#include <jansson.h>

/* Sets "notes" on the board and on each row, from their other members. */
void notes_add(json_t *board);

/* What a leaderboard's figures do not say by themselves, in sentences that every format shows. */
#pragma once

#include <jansson.h>

/* Sets "notes" on the board and on each row, from their other members. */
void notes_add(json_t *board);

/* For a table whose first figure is the mean. NULL if the bots are in order of that. */
const char *notes_explain_order(const json_t *board);

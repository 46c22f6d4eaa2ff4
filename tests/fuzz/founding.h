/* The database that a target starts from: two authors, their bots, and a tournament of each game.
 */
#pragma once

#include "tests/fuzz/contest.h"

struct founders {
    struct token organiser, authors[2];
};

/* The bots are Ant and Axe, by the first author, and Bee. */
void founding_write(struct buffer *database, struct founders *founders);

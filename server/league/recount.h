/* Publishes a finished tournament again from the same matches, with only the bots still in play. */
#pragma once

#include "server/league/events/entrants.h"

#include <jansson.h>

/* All zero before it is begun. */
struct recount {
    struct entrants entrants; /* those that stay */
    struct source *sources;   /* their hashes alone */
    struct round_robin robin;
    struct tally tally;
    json_t *board;
    int64_t renames; /* how many there had been when the names were read */
};

/* Inside a read, which it ends before the slow part. Fails if fewer than two bots would stay. */
bool recount_work_out(struct recount *recount, struct db *db, const struct event_record *record,
                      struct error *error);

/* Inside a write: completes the board, and stores it in place of the old one. */
bool recount_publish(struct recount *recount, struct db *db, int64_t now, struct error *error);

void recount_finish(struct recount *recount);

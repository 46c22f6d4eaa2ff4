/* Publishes a finished tournament again from the same matches, without some of its bots. */
#pragma once

#include "server/league/events/entrants.h"

#include <jansson.h>

/* The caller sets the first member, and zeroes the rest. */
struct recount {
    bool drops_withdrawn;     /* as well as the disqualified, and those that it dropped before */
    struct entrants entrants; /* those that stay */
    struct round_robin robin;
    struct tally tally;
    json_t *board;
};

/* Inside a read, which it ends before the slow part. Fails if fewer than two bots would stay. */
bool recount_work_out(struct recount *recount, struct db *db, const struct event_record *record,
                      struct error *error);

/* Inside a write. It adds to `affected` the owners of the bots that go, or come back. */
void recount_publish(struct recount *recount, struct db *db, int64_t now, json_t *affected);

void recount_finish(struct recount *recount);

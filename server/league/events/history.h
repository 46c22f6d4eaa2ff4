/* Reading an event's matches back from its results. Each call is made inside a read. */
#pragma once

#include "engine/replay/match.h"
#include "server/league/events/meeting.h"

struct match_filter {
    const struct entrant *bot, *opponent; /* among the entrants; either may be NULL */
    struct outcome_filter outcomes;
    int64_t tie;    /* of a knock-out, from 1; or 0 for all that are on show */
    int64_t cursor; /* 0 for the first page */
    size_t most;
};

/*
 * The matches as they counted, each as listing_describe has it. A
 * copy's are left out unless the filter names it. Moves the cursor on, or to 0 at the end.
 */
json_t *history_list(struct db *db, struct entrants *entrants, struct match_filter *filter);

/* A match, found by the id that history_list gave. All zero before it is read. */
struct stored_match {
    struct entrants entrants;
    struct meeting meeting;
    struct match match;
    bool has_recording; /* without it, the match has no actions and no logs */
};

/* The caller finishes `stored`, whether or not this succeeds. */
bool history_read(struct stored_match *stored, struct db *db, const struct digest *secret,
                  const char *text, struct error *error);
void history_finish(struct stored_match *stored);

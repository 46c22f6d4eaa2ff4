/* One match of an event: who was in it, and where the store keeps its runs. */
#pragma once

#include "server/documents/listing.h"
#include "server/league/events/entrants.h"

struct meeting {
    struct lineup lineup;
    uint32_t leg;
    const struct entrant *named[2]; /* in its id. In a deal these say which copies are meant */
};

/* Where every pair meets alike. */
struct meeting meeting_of_pair(const struct entrants *entrants, const struct entrant *first,
                               const struct entrant *second, uint32_t leg);

/*
 * One of a deal's tables. Each of `wanted`, which may be NULL, takes its original's seat if it is a
 * copy. False if one of them was not there.
 */
bool meeting_at_table(struct meeting *meeting, const struct round_robin *robin, uint32_t leg,
                      const struct entrant *const wanted[2]);

/* -1 for NULL, or for one that was not there. */
int meeting_seat_of(const struct meeting *meeting, const struct entrant *entrant);

/* With one seat, run k is that of bot k. */
struct pairing meeting_pairing(const struct entrants *entrants, const struct meeting *meeting,
                               int run);

/* Gives the id of its result, or 0, and notes its finishes. The caller finishes `result`. */
int64_t meeting_read_run(struct db *db, const struct entrants *entrants, struct meeting *meeting,
                         int run, struct result *result);

/* An id is the match's event, two of its bots, and its leg. */
struct match_id {
    int64_t event, bots[2], leg;
};

json_t *meeting_describe_id(const struct entrants *entrants, const struct meeting *meeting);
bool meeting_parse_id(struct match_id *id, const char *text);

/* A knock-out on a server: where the store keeps its runs, and what may be shown of them. */
#pragma once

#include "server/league/events/meeting.h"
#include "server/store/events/knockouts.h"

/* Its bracket's seeds must be the event's entrants. */
struct meeting knockout_meeting(const struct bracket *bracket, const struct bout *bout);

/* Settles each run whose result is in the store. */
void knockout_settle_known(struct bracket *bracket, struct db *db, const struct entrants *entrants);

/*
 * Walks the matches of the ties that are on show. Start with `bout` zeroed, and move it on by
 * adding to its `match`.
 */
bool knockout_walk(const struct bracket *bracket, size_t shown, struct bout *bout);

/* Inside a read: its board's `bracket`. */
json_t *knockout_describe(struct db *db, const struct event_record *record);

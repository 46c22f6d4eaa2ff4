/* A tournament's result for each person, whether or not they entered. Inside a read. */
#pragma once

#include "server/store/events.h"

/*
 * A row for each member, and one for each account that has none. Each has the standing of its
 * account's best bot. docs/marks.md lists the rest.
 */
json_t *marks_list(struct db *db, const struct event_record *record);

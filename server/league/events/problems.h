/* What went wrong for one of an event's entrants. It is for that bot's owner. */
#pragma once

#include "server/league/events/meeting.h"

/* Inside a read: {errors, skipped, forfeits, messages} */
json_t *problems_read(struct db *db, struct entrants *entrants, const struct entrant *entrant);

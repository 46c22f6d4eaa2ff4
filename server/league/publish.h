/* Ranks an event whose matches are all in, and stores its board, inside one write. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "engine/ranking/standings.h"
#include "server/league/entrants.h"

/*
 * Appends the board to `text`: a tournament's leaderboard, or the standing of a provisional bot.
 * False if the event was cancelled in the meantime.
 */
bool publish_event(struct db *db, const struct entrants *entrants, const struct round_robin *robin,
                   enum ranking_order order, int64_t now, struct buffer *text);

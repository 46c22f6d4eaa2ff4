/* When games close. Each call is made inside a read or a write. */
#pragma once

#include "server/config/config.h"

struct db;

/* The schedule's close, or 0 for never. With idle days, each new version moves it. */
int64_t closing_of_schedule(struct db *db, const struct config *config);

/* The game's own, or else that. */
int64_t closing_time(struct db *db, const struct config *config, const struct game *game);

/* The same for one account, with its extensions. An account of 0 gives the last of them all. */
int64_t closing_time_of(struct db *db, const struct config *config, const struct game *game,
                        int64_t account);

static inline bool closing_has_passed(int64_t closes_at, int64_t moment)
{
    return closes_at && closes_at <= moment;
}

/* When the contest closes. Each call is made inside a read or a write. */
#pragma once

#include "server/config/config.h"

struct db;

/* 0 for never. With idle days, each new version moves it. */
int64_t closing_time(struct db *db, const struct config *config);

/* The same for one account, with its extensions. An account of 0 gives the last of them all. */
int64_t closing_time_of(struct db *db, const struct config *config, int64_t account);

static inline bool closing_has_passed(int64_t closes_at, int64_t moment)
{
    return closes_at && closes_at <= moment;
}

/* When the contest closes. Each call is made inside a read or a write. */
#pragma once

#include "server/config/config.h"

struct db;

/* 0 for never. With idle days, each new version moves it. */
int64_t closing_time(struct db *db, const struct config *config);

bool closing_has_passed(struct db *db, const struct config *config, int64_t moment);

/* Hourly allowances. Each starts full, and refills evenly over the hour. */
#pragma once

#include "server/util/list.h"

#include <stdint.h>

/* All zero is an empty book. */
struct quota_book {
    struct list accounts; /* of those that are not full */
};

void quota_book_finish(struct quota_book *book);

/* Takes one from `who`'s allowance of `what`. Returns 0, or the seconds until there is one. */
int64_t quota_spend(struct quota_book *book, const char *what, const char *who, int64_t per_hour,
                    double now);

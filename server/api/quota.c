#include "server/api/quota.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double HOUR = 3600;

struct allowance {
    struct link link;
    char *key;
    double full_at; /* when it will have refilled */
};

static void forget(struct quota_book *book, struct allowance *allowance)
{
    list_remove(&book->accounts, &allowance->link);
    free(allowance->key);
    free(allowance);
}

void quota_book_finish(struct quota_book *book)
{
    LIST_EACH (struct allowance, allowance, &book->accounts)
        forget(book, allowance);
}

/* Takes over `key`. */
static struct allowance *find(struct quota_book *book, char *key, double now)
{
    LIST_EACH (struct allowance, allowance, &book->accounts) {
        if (allowance->full_at <= now) {
            forget(book, allowance);
        } else if (strcmp(allowance->key, key) == 0) {
            free(key);
            return allowance;
        }
    }
    struct allowance *allowance = memory_zeroed(1, sizeof *allowance);
    *allowance = (struct allowance){.key = key, .full_at = now};
    list_append(&book->accounts, &allowance->link);
    return allowance;
}

int64_t quota_spend(struct quota_book *book, const char *what, const char *who, int64_t per_hour,
                    double now)
{
    struct allowance *allowance = find(book, string_format("%s/%s", what, who), now);
    double cost = HOUR / (double)per_hour;
    double wait = (allowance->full_at - now) + cost - HOUR;
    if (wait > cost / 1000) /* not just rounding */
        return (int64_t)ceil(wait);
    allowance->full_at += cost;
    return 0;
}

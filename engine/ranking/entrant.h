/* One version of one bot, as it takes part in a round robin. */
#pragma once

#include "engine/base/names.h"
#include "engine/source/source.h"

#include <string.h>

/* Who owns the house bots on a server. */
#define HOUSE_OWNER "house"

struct entrant {
    char name[NAME_SIZE];
    char owner[NAME_SIZE];       /* empty if unknown */
    const struct source *source; /* borrowed. A copy has that of its original */
    int64_t seniority;           /* lower for one whose source was entered earlier */
    int64_t original; /* 0, unless another bot entered this source first. A server has its id */
    bool is_benched;  /* once the round robin has finished */

    /* Only on a server. Elsewhere they are 0. */
    int64_t bot, version, source_id, account;
    bool is_late; /* its owner came into a round after that was first played */
};

/* A bot with no owner, or of the house, is an owner by itself. */
static inline bool entrants_have_one_owner(const struct entrant *a, const struct entrant *b)
{
    return *a->owner && strcmp(a->owner, HOUSE_OWNER) != 0 && strcmp(a->owner, b->owner) == 0;
}

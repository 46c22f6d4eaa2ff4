/* One version of one bot, as it takes part in a round robin. */
#pragma once

#include "engine/base/names.h"
#include "engine/match/source.h"

/* Who owns the house bots on a server. */
#define HOUSE_OWNER "house"

struct entrant {
    char name[NAME_SIZE];
    char owner[NAME_SIZE];       /* empty if unknown */
    const struct source *source; /* borrowed. A copy has that of its original */
    int64_t seniority;           /* lower for one whose source was entered earlier */
    bool is_benched;             /* once the round robin has finished */

    /* Only on a server. Elsewhere they are 0. */
    int64_t bot, version, source_id, account;
    int64_t original; /* the bot that entered this source first, if that is another */
};

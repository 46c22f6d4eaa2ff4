/* What is wrong with a bot, and what it uses: the findings of `koth check`, and of a `try`. */
#pragma once

#include "engine/match/bot_limits.h"
#include "engine/match/report.h"

#include <jansson.h>

struct checkup {
    const char *file;          /* names the bot in messages */
    struct report total;       /* only its figures */
    json_t *errors, *warnings; /* distinct texts */
};

void checkup_init(struct checkup *checkup, const char *file);
void checkup_finish(struct checkup *checkup);

/* Walks a report's slips. Start with `slip` zeroed. It borrows each, which ends with no NUL. */
bool checkup_next_slip(const struct report *report, struct buffer *slip);

/* Takes in the bot's report from a job that inspects. */
void checkup_add(struct checkup *checkup, const struct report *report);

/* After the last report: adds the warnings that rest on the totals. */
void checkup_conclude(struct checkup *checkup);

/* The document of `koth check --json`. */
json_t *checkup_describe(const struct checkup *checkup, const char *name,
                         const struct limits *limits);

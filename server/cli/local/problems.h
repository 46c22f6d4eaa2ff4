/* What went wrong for one bot over many runs, and how its author can see the first of it again. */
#pragma once

#include "server/cli/bots.h"
#include "server/cli/command.h"

#include <jansson.h>

/* One bot's part in one run. */
struct occasion {
    uint64_t order; /* the lowest is the first, whichever was played first */
    struct seed seed;
    const struct bot *bots[GAME_MAX_SEATS];
    int seat;
};

/* The job points to `seed`, which is a lasting copy of the occasion's. */
struct job occasion_job(const struct occasion *occasion, const struct setting *setting,
                        const char *seed);

/* All zero is none. */
struct problems {
    int64_t errors, skipped, forfeits;
    struct occasion first; /* with an error or a forfeit */
    enum forfeit first_forfeit;
};

struct problems problems_of(const struct occasion *occasion, const struct result *result);
void problems_add(struct problems *total, struct problems more);

/*
 * A list with {errors, skipped, forfeits, first_error, repeat} for each, or NULL with an error. It
 * plays each `first` again for its message, since a kept result has none.
 */
json_t *problems_describe(const struct problems problems[], size_t count, struct runner *runner,
                          const struct setting *setting, const struct arguments *arguments,
                          struct error *error);

/*
 * A pack is a file of replays, one after another, each with what a later tournament needs in order
 * to reuse its runs. The site's replays and the kept results are thus the same bytes. Nothing that
 * a bot wrote is in one.
 */
#pragma once

#include "engine/replay/replay.h"
#include "server/archive/folder.h"

#define PACK_KIND "replays"

/* What is known of a run, beside its replay. All zero for one that may not be reused. */
struct run_facts {
    struct digest key; /* of all that decided the run */
    int64_t errors[GAME_MAX_SEATS], skipped[GAME_MAX_SEATS];
};

struct packed {
    struct replay replay;
    struct run_facts facts[MATCH_MAX_RUNS]; /* for each run */
};

/* Returns where the replay's file is in the pack, which has no name yet. */
struct span pack_append(const struct packed *packed, struct buffer *pack);

/*
 * Reads the next. False at the end, or where the pack is damaged or cut short. The caller finishes
 * the replay either way.
 */
bool pack_next(struct wire *pack, struct packed *packed);

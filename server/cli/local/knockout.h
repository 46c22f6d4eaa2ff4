/* The knock-out that follows the round robin of koth tournament. */
#pragma once

#include "engine/ranking/standings.h"
#include "server/cli/local/out_folder.h"
#include "server/cli/local/runner.h"
#include "server/cli/terminal.h"
#include "server/documents/ties.h"

/* All zero is none. */
struct knockout {
    struct out_folder *out;
    struct runner *runner;
    struct setting setting; /* the round robin's, borrowed, but perhaps with fewer seats */
    struct entrant *seeds;
    struct bracket bracket;
    struct kept_run *places;
    struct progress progress;
};

/* Between the top `size` of the folder's round robin, which is over. */
bool knockout_play(struct knockout *knockout, struct out_folder *out, struct runner *runner,
                   enum ranking_order order, size_t size, struct error *error);
void knockout_finish(struct knockout *knockout);

/* Its seed is kept in `seed`. */
struct job knockout_job(const struct knockout *knockout, const struct bout *bout,
                        struct seed *seed);

/* Where the folder has that run. A match's runs are side by side. */
struct kept_run *knockout_place(const struct knockout *knockout, const struct bout *bout);

bout_namer knockout_name_bout;

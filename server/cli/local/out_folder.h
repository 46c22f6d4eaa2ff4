/* The folder of koth tournament --out: its results while they are played, and then its site. */
#pragma once

#include "engine/ranking/round_robin.h"
#include "server/archive/kept.h"
#include "server/archive/seeding.h"
#include "server/cli/publishing.h"

extern const struct flag flag_out;

struct knockout;

/* All zero, or opened with no --out, it gives seeds and keeps nothing. */
struct out_folder {
    struct folder folder;
    struct kept kept;
    struct publication publication;

    const struct round_robin *robin;
    const struct setting *setting;
    struct seeding seeding;
    const char *deal;                /* its seed */
    struct kept_run *places;         /* for each fixture; an empty span if it was not played */
    const struct knockout *knockout; /* for a board that has a bracket */
};

/* The caller closes `out`, whether or not this succeeds. */
bool out_folder_open(struct out_folder *out, const struct arguments *arguments,
                     const struct game *game, struct error *error);
void out_folder_close(struct out_folder *out);

/* For the plan. A folder keeps its first, so that the same field is dealt alike. It borrows `seed`.
 */
uint64_t out_folder_shuffle(struct out_folder *out, const char *seed, bool is_chosen);

/* It borrows `robin` and `setting`. `seed` is for the new sources, or for all if it `is_chosen`. */
bool out_folder_begin(struct out_folder *out, const struct round_robin *robin,
                      const struct setting *setting, const char *seed, bool is_chosen,
                      struct error *error);

/* Where the next two note that run. It is NULL if there is no folder. */
struct kept_run *out_folder_place(const struct out_folder *out, const struct fixture *fixture);

/* False if the job has to be played. The result's reports have only `errors` and `skipped`. */
bool out_folder_reuse(struct out_folder *out, struct kept_run *kept, const struct job *job,
                      struct result *result);

bool out_folder_keep(struct out_folder *out, struct kept_run *kept, const struct job *job,
                     const struct result *result, struct error *error);

/* `board` is as koth tournament --json prints it. What a bot wrote is left out. */
bool out_folder_publish(struct out_folder *out, const char *board, struct error *error);

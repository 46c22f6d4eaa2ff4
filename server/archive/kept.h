/*
 * The results in a folder, found by what decided them. They are in the packs of its site, and in
 * the pack to which each invocation appends what it plays, until a new site has taken them in.
 */
#pragma once

#include "server/archive/folder.h"
#include "server/archive/pack.h"

#include <stdio.h>

/* All zero is closed. */
struct kept {
    struct folder *folder;
    struct kept_run {
        struct digest key;
        struct span span; /* of its entry in a pack */
        int run;          /* of that entry's replay */
    } * runs;             /* by key */
    size_t count, room;

    FILE *journal;
    struct span last; /* the latest entry in the journal */
};

/* Reads what it can: a run that is damaged is one more to play. */
bool kept_open(struct kept *kept, struct folder *folder, struct error *error);
void kept_close(struct kept *kept);

/* NULL if the job has to be played. */
const struct kept_run *kept_find(const struct kept *kept, const struct job *job);

/* Once this returns, a kill cannot lose the result. It sets `added`, for kept_read. */
bool kept_add(struct kept *kept, const struct job *job, const struct result *result,
              struct kept_run *added, struct error *error);

/* The caller finishes `run`, if this succeeds. */
bool kept_read(const struct kept *kept, const struct kept_run *place, struct run *run,
               struct run_facts *facts, struct error *error);

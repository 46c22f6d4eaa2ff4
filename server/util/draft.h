/* A folder that appears whole or not at all: it is filled under a hidden name, and then renamed. */
#pragma once

#include "engine/base/error.h"

struct draft {
    char *path; /* to write into; it is private to this user */
    int lock;
};

/* Makes one in `parent`. The caller finishes `draft` either way. */
bool draft_begin(struct draft *draft, const char *parent, struct error *error);

/* Waits for the disk, and gives it its name. That must be free, or an empty folder's. */
bool draft_commit(struct draft *draft, const char *path, struct error *error);

/* Removes it, unless it was committed. */
void draft_finish(struct draft *draft);

/* Removes those in `parent` whose process was killed. draft_begin does this too. */
void draft_sweep(const char *parent);

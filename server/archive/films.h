/* The films of an archive. A film is a hundred times its replay, so only some matches get one. */
#pragma once

#include "engine/replay/replay.h"
#include "server/archive/folder.h"

struct candidate {
    size_t number;   /* among its pair's matches, or a deal's */
    size_t ranks[2]; /* of its bots, the better first */
    struct span replay;
};

/* The file that has one run's film, if the archive has it. Runs that are alike share one. */
struct file_name films_name(const struct replay *replay, int run);

/*
 * Films matches until the folder has `size` bytes, and appends each file's name to `names`. Films
 * get a tenth of `size` however much the replays took. Every pair's first match comes before any
 * pair's second, and close rivals before distant ones.
 */
bool films_write(struct folder *folder, struct candidate candidates[], size_t count, size_t size,
                 struct doer *doer, json_t *names, struct error *error);

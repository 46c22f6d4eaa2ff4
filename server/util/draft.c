#include "server/util/draft.h"

#include "engine/base/memory.h"
#include "server/util/files.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX ".koth-unfinished-"

enum { OPEN_FOLDERS = 8 };

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    return remove(path);
}

/* Its writer holds the lock. False if the folder is another's, or is no folder. */
static bool take(struct draft *draft)
{
    draft->lock = open(draft->path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    return draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) == 0;
}

void draft_finish(struct draft *draft)
{
    if (draft->lock >= 0 && flock(draft->lock, LOCK_EX | LOCK_NB) == 0)
        nftw(draft->path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    if (draft->lock >= 0)
        close(draft->lock);
    free(draft->path);
}

void draft_sweep(const char *parent)
{
    DIR *listing = opendir(parent);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (!text_starts_with(entry->d_name, PREFIX))
            continue;
        struct draft stale = {string_format("%s/%s", parent, entry->d_name)};
        take(&stale);
        draft_finish(&stale);
    }
    if (listing)
        closedir(listing);
}

bool draft_begin(struct draft *draft, const char *parent, struct error *error)
{
    draft_sweep(parent);
    *draft = (struct draft){string_format("%s/" PREFIX "XXXXXX", parent), -1};
    return (mkdtemp(draft->path) && take(draft)) ||
           FAIL(error, "cannot make a folder in %s: %s", parent, strerror(errno));
}

bool draft_commit(struct draft *draft, const char *path, struct error *error)
{
    return (syncfs(draft->lock) == 0 && rename(draft->path, path) == 0 &&
            syncfs(draft->lock) == 0) ||
           FAIL(error, "cannot write %s: %s", path, strerror(errno));
}

/* New names for one account and its bots, in every stored board too. Inside a write. */
#pragma once

#include "server/league/events/entrants.h"
#include "server/store/accounts.h"
#include "server/store/entries.h"

/* The caller sets `account`, as it is now, and zeroes the rest. */
struct renames {
    struct account account;
    struct rename {
        const struct game *game; /* NULL for the account itself */
        char from[NAME_SIZE];
        struct renaming to;
    } * items;
    size_t count;
};

void renames_finish(struct renames *renames);

/* Each fails if another has the name, or one that looks like it. */
bool rename_account(struct renames *renames, struct db *db, const struct name *name,
                    struct error *error);
bool rename_bot(struct renames *renames, struct db *db, const struct game *game,
                const struct entry *entry, const struct name *name, struct error *error);

/* Once, after the last of those. */
void rename_in_boards(const struct renames *renames, struct db *db);

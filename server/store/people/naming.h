/* Keeps a new name of a bot or an account from passing for one that is in use. */
#pragma once

#include "engine/base/names.h"
#include "engine/game/game.h"

struct db;
struct submission;

/* Against the bots of `game`, or if that is NULL the accounts. The error is "name_taken". */
bool naming_check(struct db *db, const struct game *game, const struct name *name,
                  struct error *error);

/* Each fails if another has the name, or one that looks like it. */
bool naming_rename_account(struct db *db, int64_t account, const struct name *name,
                           struct error *error);
bool naming_rename_bot(struct db *db, const struct game *game, int64_t bot, const struct name *name,
                       struct error *error);

/*
 * For a submission that is named after its file. If another account has that name, it takes its own
 * account's after it. A bot that has once done so is still found by its file.
 */
void naming_follow_file(struct db *db, struct submission *submission);

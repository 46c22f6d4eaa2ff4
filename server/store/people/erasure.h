/*
 * What an erased account leaves in the store. Its bots' actions and scores stay, since they are
 * half of others' matches. So does a source that another account has entered too.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct db;

/* Removes one person, and their account if nothing else is in it. */
void erasure_remove_member(struct db *db, int64_t account, int64_t member);

/* Removes its people, token, requests and past changes. */
void erasure_begin(struct db *db, int64_t account, int64_t now);

/* Whether a running event has any of the account's bots, and so needs their source. */
bool erasure_must_wait(struct db *db, int64_t account);

/* Removes its source and logs. */
void erasure_complete(struct db *db, int64_t account);

/* Completes those that began before a moment and need wait no more. True if any is left. */
bool erasure_sweep(struct db *db, int64_t before);

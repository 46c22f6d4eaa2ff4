/* What authors have asked for their bots, from the moment it arrives until it is decided. */
#pragma once

#include "engine/game/game.h"
#include "engine/source/source.h"
#include "server/store/people/accounts.h"

#include <jansson.h>

enum submission_action { SUBMISSION_SUBMIT, SUBMISSION_REVERT, SUBMISSION_WITHDRAW };

enum { SUBMISSION_NOTE_SIZE = 201 };

struct submission {
    int64_t id;
    struct account account;
    const struct game *game;
    struct name name;
    enum submission_action action;
    int64_t version; /* to revert to */
    int64_t arrived_at;
    bool is_organisers; /* for its own account or another, and so free of their quotas */
    bool is_strict;     /* see trial.h */
    char note[SUBMISSION_NOTE_SIZE];
};

const char *submission_action_name(enum submission_action action);

/* Sets its id. Only a submit has a source, which is kept until the decision. */
void submissions_add(struct db *db, struct submission *submission, const struct source *source);

/* Notes the file that its name came from, for naming_follow_file. */
void submissions_note_file(struct db *db, int64_t id, const struct name *file);

/* Takes up the name that its bot has now, if it has a bot yet. */
void submissions_follow_bot(struct db *db, struct submission *submission);

/* The caller finishes `source`. */
void submissions_read_source(struct db *db, int64_t id, struct source *source);

/* Keeps the outcome, and forgets the account's oldest ones. */
void submissions_decide(struct db *db, const struct submission *submission, const json_t *outcome);

/* False if the account has no such submission. `*outcome` is NULL while it waits. */
bool submissions_find(struct db *db, int64_t account, int64_t id, json_t **outcome);

/* Walks those that wait, oldest first. Start with `submission` zeroed. */
bool submissions_next_waiting(struct db *db, struct submission *submission);

/* Of those that wait: how many arrived before a time. An account of 0 counts everybody's. */
int64_t submissions_count_waiting(struct db *db, int64_t account, int64_t before);

/* Whether one that waits would make a bot of this name, for an account other than `except`. */
bool submissions_claim_name(struct db *db, const struct game *game, const struct name *name,
                            int64_t except);

/*
 * The latest for each of the account's bots, if it waits or has arrived `since`. Each as
 * {submission, game, name, action, arrived_at, state, reason}, newest first.
 */
json_t *submissions_list(struct db *db, int64_t account, int64_t since);

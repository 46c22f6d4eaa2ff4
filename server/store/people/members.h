/*
 * The people in an account. Their names are real ones, and so are for the organiser alone. A join
 * code is kept until it is used, so that a roster can be imported again and give the same ones.
 */
#pragma once

#include "server/store/people/token.h"

#include <jansson.h>

struct db;

struct member {
    int64_t id; /* 0 for one who is yet to be added */
    int64_t account;
    const char *name;
    const char *team; /* the key of the roster's, or "" */
    const json_t *details;
};

/* Adds or updates the member, and returns the id. A new one gets a join code. */
int64_t members_write(struct db *db, const struct member *member, int64_t now);

void members_rename(struct db *db, int64_t id, const char *name);
void members_note_submission(struct db *db, int64_t id, int64_t arrived_at);

/* Each of these gives {member, account, name, team, details, code, joined_at, submitted_at}. */

json_t *members_read(struct db *db, int64_t id); /* NULL if there is none */
json_t *members_list(struct db *db, int64_t account);

/* Each as {member, name, account, team_key, details}, with the account by its name. */
json_t *members_list_all(struct db *db);

/* The account of a member of that team, or 0. */
int64_t members_find_team(struct db *db, const char *team);

/* The member's id, or 0. */
int64_t members_find_code(struct db *db, const char *code);

/* The member has then joined. Their code and any earlier token stop working. */
struct token members_issue_token(struct db *db, int64_t id, int64_t now);

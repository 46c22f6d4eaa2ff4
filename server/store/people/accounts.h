/* Accounts, their tokens, and invitations. Only hashes of tokens and invitations are kept. */
#pragma once

#include "engine/base/names.h"
#include "server/store/people/token.h"

#include <jansson.h>

struct db;

/* Every database has these two. The house has no token. */
enum { ACCOUNT_ORGANISER = 1, ACCOUNT_HOUSE = 2 };

struct account {
    int64_t id; /* 0 for nobody */
    char name[NAME_SIZE];
    int64_t member; /* whose token was given, or 0 for the account's own */
    int64_t created_at;
    bool has_token, is_suspended, is_erased;
};

static inline bool accounts_is_built_in(int64_t id)
{
    return id == ACCOUNT_ORGANISER || id == ACCOUNT_HOUSE;
}

void accounts_add_built_in(struct db *db, int64_t now);

/* The new account's id, or 0 if the name is taken. */
int64_t accounts_add(struct db *db, const struct name *name, int64_t now);

/* The id, or 0. */
int64_t accounts_find(struct db *db, const struct name *name);

int64_t accounts_count(struct db *db);

/* Leaves `account` zeroed if there is none. */
bool accounts_read(struct db *db, int64_t id, struct account *account);

/*
 * The entrants' accounts, with the organiser's if it has a bot, in order of name. Each as {id,
 * name, suspended, has_token, created_at, submitted_at}.
 */
json_t *accounts_list(struct db *db);

void accounts_set_suspended(struct db *db, int64_t id, bool is_suspended);

/* Removes it if it has no member, token or bot, and no submission that waits. */
void accounts_drop_if_unused(struct db *db, int64_t id);

/* Its earlier token stops working. Those of its members do not. */
struct token accounts_issue_token(struct db *db, int64_t account);

/* By the account's own token, or a member's. A suspended account is still found. */
bool accounts_authenticate(struct db *db, const char *token, struct account *account);

/* A code that admits one account. */
struct token accounts_invite(struct db *db);
bool accounts_use_invitation(struct db *db, const char *code);

/* Invitations and join codes are noted once used, so that a used one can be told from a wrong one.
 */
void accounts_note_used_code(struct db *db, const char *code);
bool accounts_is_used_code(struct db *db, const char *code);

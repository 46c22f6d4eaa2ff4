/* Accounts, their tokens, and invitations. Only hashes of tokens and codes are kept. */
#pragma once

#include "engine/base/names.h"

#include <stdint.h>

struct db;

/* Every database has these two. The house has no token. */
enum { ACCOUNT_ORGANISER = 1, ACCOUNT_HOUSE = 2 };

struct account {
    int64_t id; /* 0 for nobody */
    char name[NAME_SIZE];
};

struct token {
    char text[80];
};

void accounts_add_built_in(struct db *db, int64_t now);

/* The new account's id, or 0 if the name is taken. */
int64_t accounts_add(struct db *db, const struct name *name, int64_t now);

/* The id, or 0. */
int64_t accounts_find(struct db *db, const struct name *name);

/* Any earlier token stops working. */
struct token accounts_issue_token(struct db *db, int64_t account);

bool accounts_authenticate(struct db *db, const char *token, struct account *account);

/* A code that admits one account. */
struct token accounts_invite(struct db *db);
bool accounts_use_invitation(struct db *db, const char *code);

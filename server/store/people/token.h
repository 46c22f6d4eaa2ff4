/* The secrets that people are given: tokens, invitations and join codes. */
#pragma once

#include "engine/base/digest.h"

/* A token goes on with its holder's id, so that its hash can be compared in constant time. */
#define TOKEN_OF_ACCOUNT "koth_"
#define TOKEN_OF_MEMBER "koth_m"

struct token {
    char text[80];
};

struct token token_create(const char *prefix, int64_t holder);

/* A shorter secret, which is used once. */
struct token token_create_code(const char *prefix);

/* 0 unless it has this prefix. */
int64_t token_holder(const char *token, const char *prefix);

struct digest token_hash(const char *token);

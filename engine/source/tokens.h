/* Splits Lua into tokens, without its comments and layout. Any text will do, valid or not. */
#pragma once

#include "engine/base/buffer.h"

#include <stdint.h>
#include <string.h>

enum token_kind {
    TOKEN_SYNTAX, /* a keyword, an operator, or a character that Lua has no use for */
    TOKEN_NUMBER,
    TOKEN_STRING,
    TOKEN_VARIABLE,
    TOKEN_FIELD, /* a name after . or : */
    TOKEN_KEY,   /* a name before = inside braces */
};

struct token {
    enum token_kind kind;
    uint32_t line, last_line;
    uint32_t size;
    const char *text; /* points into the source */
    uint64_t hash;    /* the same for each spelling of a number, and each way to quote a string */
};

/* For reading one token at a time. Every name is then a TOKEN_VARIABLE. */
static inline struct token token_before(const char *text)
{
    return (struct token){.line = 1, .last_line = 1, .text = text};
}

/* False at the end, and leaves the token as it was. */
bool token_next(struct token *token);

struct tokens {
    struct token *items;
    size_t count;
};

/* `text` must outlive them. */
void tokens_init(struct tokens *tokens, const char *text);
void tokens_finish(struct tokens *tokens);

/* Appends the text of each token, and a NUL after it. */
void tokens_strip(const char *text, struct buffer *out);

static inline bool token_is(const struct token *token, const char *text)
{
    return token->size == strlen(text) && memcmp(token->text, text, strlen(text)) == 0;
}

/* Whether it is one character, and that is among `marks`. */
static inline bool token_is_mark(const struct token *token, const char *marks)
{
    return token->kind == TOKEN_SYNTAX && token->size == 1 && strchr(marks, *token->text);
}

static inline bool token_is_name(const struct token *token)
{
    return token->kind == TOKEN_VARIABLE || token->kind == TOKEN_FIELD || token->kind == TOKEN_KEY;
}

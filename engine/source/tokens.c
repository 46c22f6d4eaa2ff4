/* A NUL ends the text, so it is safe to look one past any other character. */
#include "engine/source/tokens.h"

#include "engine/base/hash.h"
#include "engine/base/memory.h"

#include <ctype.h>
#include <stdlib.h>

enum { LONGEST_NUMERAL = 64, LONGEST_KEYWORD = 8 };

static uint64_t hash_text(uint64_t hash, const char *text, const char *end)
{
    for (; text < end; text++)
        hash = hash_add(hash, (uint8_t)*text);
    return hash;
}

static bool is_in_name(char c)
{
    return isalnum((uint8_t)c) || c == '_';
}

static bool is_keyword(const char *text, size_t size)
{
    static const char keywords[][LONGEST_KEYWORD + 1] = {
        "and",      "break",  "do",   "else", "elseif", "end",   "false", "for",
        "function", "goto",   "if",   "in",   "local",  "nil",   "not",   "or",
        "repeat",   "return", "then", "true", "until",  "while",
    };
    for (size_t i = 0; size <= LONGEST_KEYWORD && i < COUNT_OF(keywords); i++)
        if (keywords[i][0] == *text && !keywords[i][size] && memcmp(keywords[i], text, size) == 0)
            return true;
    return false;
}

/* The size of the long bracket at `text`, such as [[ or ]==], or 0. */
static size_t long_bracket(const char *text, char bracket)
{
    if (*text != bracket)
        return 0;
    size_t level = strspn(text + 1, "=");
    return text[level + 1] == bracket ? level + 2 : 0;
}

/* Each reader sets the token's kind and hash, and returns its end. */

static const char *read_long_string(const char *text, struct token *token)
{
    size_t bracket = long_bracket(text, '[');
    const char *start = text + bracket + (text[bracket] == '\n');
    const char *end = start;
    while (*end && long_bracket(end, ']') != bracket)
        end++;
    token->kind = TOKEN_STRING;
    token->hash = hash_text(TOKEN_STRING, start, end);
    return *end ? end + bracket : end;
}

/* Another style of quotes needs other backslashes, so they are left out. */
static const char *read_string(const char *text, struct token *token)
{
    const char quote = *text++;
    token->kind = TOKEN_STRING;
    token->hash = TOKEN_STRING;
    for (; *text && *text != quote && *text != '\n'; text++) {
        bool is_escape = text[0] == '\\' && text[1];
        text += is_escape;
        token->hash = hash_add(token->hash, (uint8_t)*text);
        if (is_escape && *text == 'z') /* it skips white space, line ends too */
            text += strspn(text + 1, " \t\n\v\f\r");
    }
    return text + (*text == quote);
}

static const char *read_number(const char *text, struct token *token)
{
    const char exponent = text[0] == '0' && tolower((uint8_t)text[1]) == 'x' ? 'p' : 'e';
    const char *end = text + 1;
    while (is_in_name(*end) || *end == '.' ||
           ((*end == '-' || *end == '+') && tolower((uint8_t)end[-1]) == exponent))
        end++;
    char numeral[LONGEST_NUMERAL + 1] = "";
    memcpy(numeral, text, end - text < LONGEST_NUMERAL ? (size_t)(end - text) : LONGEST_NUMERAL);
    double value = strtod(numeral, NULL);
    token->kind = TOKEN_NUMBER;
    token->hash = hash_text(TOKEN_NUMBER, (const char *)&value, (const char *)(&value + 1));
    return end;
}

static const char *read_word(const char *text, struct token *token)
{
    const char *end = text;
    while (is_in_name(*end))
        end++;
    token->kind = is_keyword(text, (size_t)(end - text)) ? TOKEN_SYNTAX : TOKEN_VARIABLE;
    token->hash = hash_text(token->kind, text, end);
    return end;
}

static const char *read_operator(const char *text, struct token *token)
{
    const char *end = text + 1;
    if ((*end == '=' && strchr("=~<>", *text)) || (*end == *text && strchr("<>/:.", *text)))
        end += strncmp(text, "...", 3) == 0 ? 2 : 1;
    token->kind = TOKEN_SYNTAX;
    token->hash = hash_text(TOKEN_SYNTAX, text, end);
    return end;
}

static const char *read_token(const char *text, struct token *token)
{
    if (isdigit((uint8_t)text[text[0] == '.']))
        return read_number(text, token);
    if (is_in_name(*text))
        return read_word(text, token);
    if (*text == '"' || *text == '\'')
        return read_string(text, token);
    return long_bracket(text, '[') ? read_long_string(text, token) : read_operator(text, token);
}

static const char *skip_space_and_comments(const char *text)
{
    for (;;) {
        while (isspace((uint8_t)*text))
            text++;
        if (text[0] != '-' || text[1] != '-')
            return text;
        text += 2;
        struct token unused;
        text = long_bracket(text, '[') ? read_long_string(text, &unused) : strchrnul(text, '\n');
    }
}

static uint32_t count_line_ends(const char *from, const char *to)
{
    uint32_t count = 0;
    for (; from < to; from++)
        count += *from == '\n';
    return count;
}

static void mark_fields_and_keys(struct tokens *tokens)
{
    size_t open_braces = 0;
    for (size_t i = 0; i < tokens->count; i++) {
        struct token *token = &tokens->items[i];
        open_braces += token_is(token, "{");
        open_braces -= token_is(token, "}") && open_braces > 0;
        if (token->kind != TOKEN_VARIABLE)
            continue;
        if (i > 0 && token_is_mark(token - 1, ".:"))
            token->kind = TOKEN_FIELD;
        else if (open_braces > 0 && i + 1 < tokens->count && token_is(token + 1, "="))
            token->kind = TOKEN_KEY;
    }
}

bool token_next(struct token *token)
{
    const char *end = token->text + token->size;
    const char *start = skip_space_and_comments(end);
    if (!*start)
        return false;
    *token = (struct token){.text = start, .line = token->last_line + count_line_ends(end, start)};
    end = read_token(start, token);
    token->size = (uint32_t)(end - start);
    token->last_line = token->line + count_line_ends(start, end);
    return true;
}

void tokens_init(struct tokens *tokens, const char *text)
{
    struct buffer list = {0};
    for (struct token token = token_before(text); token_next(&token);)
        buffer_append(&list, &token, sizeof token);
    *tokens = (struct tokens){(struct token *)list.data, list.size / sizeof(struct token)};
    mark_fields_and_keys(tokens);
}

void tokens_finish(struct tokens *tokens)
{
    free(tokens->items);
    *tokens = (struct tokens){0};
}

void tokens_strip(const char *text, struct buffer *out)
{
    for (struct token token = token_before(text); token_next(&token);) {
        buffer_append(out, token.text, token.size);
        buffer_append_byte(out, '\0');
    }
}

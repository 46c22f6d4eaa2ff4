/* Disguises a bot as a copier would. The result looks like Lua, but is not meant to be run. */
#pragma once

#include "engine/base/buffer.h"
#include "engine/source/tokens.h"
#include "tests/unit/unit.h"

enum disguise {
    RENAMED = 1 << 0,  /* variables, functions, and the author's own fields */
    RESTYLED = 1 << 1, /* comments, layout, quotes, semicolons and the spelling of numbers */
    DILUTED = 1 << 2,  /* a dead line before about one statement in three */
    REORDERED = 1 << 3,
    RETUNED = 1 << 4, /* about one number in three has another value */
};

static bool is_one_of(const struct token *token, const char *words)
{
    char *word = string_format(" %.*s ", (int)token->size, token->text);
    bool is_found = strstr(words, word);
    free(word);
    return is_found;
}

/* Fields that the bot sets, functions that it defines, and every other variable but a library. */
static bool can_rename(const struct tokens *tokens, const struct token *name)
{
    const struct token *last = &tokens->items[tokens->count - 1];
    bool is_variable = name->kind == TOKEN_VARIABLE;
    bool is_only_called = true;
    for (const struct token *use = tokens->items + 1; use < last; use++) {
        if (use->hash != name->hash || (use->kind == TOKEN_VARIABLE) != is_variable)
            continue;
        if (token_is(use + 1, "=") || token_is(use - 1, "function"))
            return !is_one_of(name, " setup getActions ");
        is_only_called &= token_is(use + 1, "(");
    }
    return is_variable && !is_only_called && !is_one_of(name, " math string table ");
}

static void append_token(struct buffer *out, const struct tokens *tokens, const struct token *token,
                         unsigned disguise, uint64_t salt, struct stream *dice)
{
    bool is_restyled = disguise & RESTYLED;
    if (disguise & RENAMED && token_is_name(token) && can_rename(tokens, token))
        buffer_format(out, "%c%x", token->kind == TOKEN_VARIABLE ? 'v' : 'f',
                      (unsigned)(token->hash ^ salt));
    else if (disguise & RETUNED && token->kind == TOKEN_NUMBER && roll(dice, 3) == 0)
        buffer_format(out, "%g", strtod(token->text, NULL) * 1.1 + 1);
    else if (is_restyled && token->kind == TOKEN_NUMBER)
        buffer_format(out, roll(dice, 2) ? "%a" : "%.17e", strtod(token->text, NULL));
    else if (is_restyled && *token->text == '"')
        buffer_format(out, roll(dice, 2) ? "'%.*s'" : "[=[%.*s]=]", (int)token->size - 2,
                      token->text + 1);
    else
        buffer_append(out, token->text, token->size);
    static const char *const gaps[] = {" ", " ", "\t", "\n", " -- end\n", " --[[ my\nown ]] "};
    buffer_append_text(out, is_restyled ? gaps[roll(dice, COUNT_OF(gaps))] : " ");
}

static void begin_statement(struct buffer *out, unsigned disguise, struct stream *dice)
{
    static const char *const dead_lines[][2] = {
        {"local spare =", ""},
        {"if false then print(", ") end"},
        {"do local _ = {", "} end"},
    };
    if (disguise & RESTYLED)
        buffer_append_text(out, ";");
    if (disguise & DILUTED && roll(dice, 3) == 0) {
        const char *const *line = dead_lines[roll(dice, COUNT_OF(dead_lines))];
        buffer_format(out, "%s %zu %s\n", line[0], roll(dice, 1000), line[1]);
    }
}

/* The caller frees it. */
static char *disguised(const char *text, unsigned disguise, struct stream *dice)
{
    struct tokens tokens;
    tokens_init(&tokens, text);
    struct buffer *parts = memory_zeroed(tokens.count + 1, sizeof *parts);
    size_t count = 1;
    const uint64_t salt = stream_bits(dice);
    for (size_t i = 0; i < tokens.count; i++) {
        const struct token *token = &tokens.items[i];
        bool begins_line = i > 0 && token->line > token[-1].line;
        if (begins_line && is_one_of(token, " local function if for while return ")) {
            count += token->text[-1] == '\n'; /* it is not indented */
            begin_statement(&parts[count - 1], disguise, dice);
        }
        append_token(&parts[count - 1], &tokens, token, disguise, salt, dice);
    }
    struct buffer out = {0};
    for (size_t i = 0; i < count; i++) {
        size_t next = disguise & REORDERED ? i + roll(dice, count - i) : i;
        buffer_format(&out, "%s\n", buffer_text(&parts[next]));
        buffer_finish(&parts[next]);
        parts[next] = parts[i];
    }
    free(parts);
    tokens_finish(&tokens);
    return buffer_release(&out);
}

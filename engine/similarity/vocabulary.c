/* There is no parser here. To learn a name too many only costs a little evidence. */
#include "engine/similarity/vocabulary.h"

/* What looks like a key may be a variable, in a function inside a table. */
static void learn(struct vocabulary *vocabulary, const struct token *name)
{
    if (name->kind != TOKEN_FIELD)
        hash_set_add(&vocabulary->variables, name->hash);
    if (name->kind != TOKEN_VARIABLE)
        hash_set_add(&vocabulary->fields, name->hash);
}

/* As in `local a, b`, `for a, b`, `function a.b(c, d)` and `goto a`. */
static void learn_declared(struct vocabulary *vocabulary, const struct tokens *tokens)
{
    bool is_declaring = false;
    for (size_t i = 0; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];
        if (!token_is_name(token))
            is_declaring = token_is(token, "local") || token_is(token, "for") ||
                           token_is(token, "function") || token_is(token, "goto") ||
                           (is_declaring && token_is_mark(token, ",.:("));
        else if (is_declaring && !token_is_name(token - 1))
            learn(vocabulary, token);
        else
            is_declaring = false;
    }
}

/* As in `a, b.c, d[e].f = `, which is read backwards from the sign. */
static void learn_assigned(struct vocabulary *vocabulary, const struct tokens *tokens)
{
    bool is_assigning = false;
    size_t open_brackets = 0;
    for (size_t i = tokens->count; i-- > 0;) {
        const struct token *token = &tokens->items[i];
        if (token_is(token, "=")) {
            is_assigning = true;
            open_brackets = 0;
        } else if (!is_assigning) {
            continue;
        } else if (open_brackets > 0 || token_is(token, "]")) {
            open_brackets += token_is(token, "]");
            open_brackets -= token_is(token, "[");
        } else if (!token_is_name(token)) {
            is_assigning = token_is_mark(token, ",.");
        } else if (token_is_mark(token + 1, "=,")) {
            learn(vocabulary, token);
            is_assigning = token->kind != TOKEN_KEY;
        } else {
            is_assigning = token_is_mark(token + 1, ".[");
        }
    }
}

void vocabulary_learn(struct vocabulary *vocabulary, const struct tokens *tokens)
{
    learn_declared(vocabulary, tokens);
    learn_assigned(vocabulary, tokens);
}

bool vocabulary_has(const struct vocabulary *vocabulary, const struct token *token)
{
    return token_is_name(token) &&
           hash_set_has(token->kind == TOKEN_VARIABLE ? &vocabulary->variables
                                                      : &vocabulary->fields,
                        token->hash);
}

void vocabulary_finish(struct vocabulary *vocabulary)
{
    hash_set_finish(&vocabulary->variables);
    hash_set_finish(&vocabulary->fields);
}

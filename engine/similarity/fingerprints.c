#include "engine/similarity/fingerprints.h"

#include "engine/base/buffer.h"
#include "engine/base/hash.h"
#include "engine/base/memory.h"

#include <stdlib.h>

/* A token, less what a disguise could change. */
struct symbol {
    uint64_t hash;
    uint32_t line, last_line;
    uint8_t since_last_use; /* of an author's variable; 0 if no run holds both uses */
    bool is_from_starter;
};

struct symbols {
    struct symbol *items;
    size_t count;
};

/* These can often be added or dropped with no effect, or are implied by the name after them. */
static bool is_filler(const struct token *token)
{
    return token_is_mark(token, ",;().") || token_is(token, "local");
}

static uint8_t count_since_last_use(const struct token *tokens, size_t at)
{
    for (uint8_t back = 1; back < FINGERPRINT_TOKENS && back <= at; back++)
        if (tokens[at - back].hash == tokens[at].hash && tokens[at - back].kind == TOKEN_VARIABLE)
            return back;
    return 0;
}

/* The caller frees `items`. */
static struct symbols read_symbols(const struct vocabulary *vocabulary, const char *text)
{
    struct tokens tokens;
    tokens_init(&tokens, text);
    struct symbols symbols = {memory_zeroed(tokens.count, sizeof(struct symbol))};
    for (size_t i = 0; i < tokens.count; i++)
        if (!is_filler(&tokens.items[i]))
            tokens.items[symbols.count++] = tokens.items[i];
    for (size_t i = 0; i < symbols.count; i++) {
        const struct token *token = &tokens.items[i];
        bool is_chosen = vocabulary_has(vocabulary, token);
        symbols.items[i] =
            (struct symbol){is_chosen ? token->kind : token->hash, token->line, token->last_line};
        if (is_chosen && token->kind == TOKEN_VARIABLE)
            symbols.items[i].since_last_use = count_since_last_use(tokens.items, i);
    }
    tokens_finish(&tokens);
    return symbols;
}

/* Variables are told apart by where the run last used them: a + b * a is not a + b * b. */
static uint64_t hash_run(const struct symbol *run)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < FINGERPRINT_TOKENS; i++) {
        uint64_t since = run[i].since_last_use <= i ? run[i].since_last_use : 0;
        hash = hash_add(hash, run[i].hash + (since << 8));
    }
    return hash;
}

static size_t count_runs(struct symbols symbols)
{
    return symbols.count < FINGERPRINT_TOKENS ? 0 : symbols.count - FINGERPRINT_TOKENS + 1;
}

void fingerprinter_learn(struct fingerprinter *fingerprinter, const char *text)
{
    struct tokens tokens;
    tokens_init(&tokens, text);
    vocabulary_learn(&fingerprinter->vocabulary, &tokens);
    tokens_finish(&tokens);
}

void fingerprinter_ignore(struct fingerprinter *fingerprinter, const char *starter)
{
    struct symbols symbols = read_symbols(&fingerprinter->vocabulary, starter);
    for (size_t i = 0; i < count_runs(symbols); i++)
        hash_set_add(&fingerprinter->starter, hash_run(&symbols.items[i]));
    free(symbols.items);
}

/* `start` counts the author's own tokens before the run. */
static struct fingerprint describe_run(const struct symbol *run, uint64_t hash, uint32_t start)
{
    struct fingerprint print = {hash, start, start};
    for (size_t i = 0; i < FINGERPRINT_TOKENS; i++) {
        if (run[i].is_from_starter)
            continue;
        if (print.end++ == start)
            print.first_line = run[i].line;
        print.last_line = run[i].last_line;
    }
    return print;
}

struct fingerprints fingerprinter_take(const struct fingerprinter *fingerprinter, const char *text)
{
    struct symbols symbols = read_symbols(&fingerprinter->vocabulary, text);
    const size_t runs = count_runs(symbols);
    uint64_t *hashes = memory_zeroed(runs, sizeof *hashes);
    for (size_t i = 0; i < runs; i++) {
        hashes[i] = hash_run(&symbols.items[i]);
        if (hash_set_has(&fingerprinter->starter, hashes[i]))
            for (size_t j = 0; j < FINGERPRINT_TOKENS; j++)
                symbols.items[i + j].is_from_starter = true;
    }

    struct buffer list = {0};
    struct hash_set seen = {0};
    uint32_t start = 0;
    for (size_t i = 0; i < runs; i++) {
        struct fingerprint print = describe_run(&symbols.items[i], hashes[i], start);
        if (print.end > start && hash_set_add(&seen, print.hash))
            buffer_append(&list, &print, sizeof print);
        start += !symbols.items[i].is_from_starter;
    }
    hash_set_finish(&seen);
    free(hashes);
    free(symbols.items);
    buffer_shrink(&list);
    return (struct fingerprints){(struct fingerprint *)list.data,
                                 list.size / sizeof(struct fingerprint)};
}

void fingerprints_thin(struct fingerprints *prints, size_t allowance, const struct hash_set *wanted)
{
    const uint64_t largest_sampled = UINT64_MAX / prints->count * allowance;
    size_t kept = 0;
    size_t extras = 0;
    for (size_t i = 0; i < prints->count; i++) {
        const struct fingerprint print = prints->items[i];
        if (print.hash <= largest_sampled ||
            (hash_set_has(wanted, print.hash) && extras++ < allowance))
            prints->items[kept++] = print;
    }
    prints->items = memory_resize(prints->items, kept, sizeof *prints->items);
    prints->count = kept;
}

void fingerprinter_finish(struct fingerprinter *fingerprinter)
{
    vocabulary_finish(&fingerprinter->vocabulary);
    hash_set_finish(&fingerprinter->starter);
}

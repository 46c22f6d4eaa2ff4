/* A subcommand is a row of data. Parsing, help, the man page and completion all read these rows. */
#pragma once

#include "engine/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

/* The error code that makes a failure exit with EXIT_USAGE. */
#define USAGE "usage"
#define MANY SIZE_MAX

struct flag {
    const char *name;
    const char *value; /* what the help calls its value; NULL if it takes none */
    const char *help;
};

struct arguments {
    const char **operands; /* followed by NULL */
    size_t operand_count;
    struct given_flag {
        const struct flag *flag;
        const char *value;
    } * given;
    size_t given_count;
};

struct client;

struct command {
    const char *name; /* one or two words */
    const char *operands;
    size_t least, most; /* operands */
    const char *summary;
    const char *example;
    const struct flag *const *flags; /* ends with NULL */

    /* One of these. `talk` is for a command that needs a server, and is handed a connection. */
    bool (*run)(const struct arguments *arguments, struct error *error);
    bool (*talk)(struct client *client, struct error *error);
};

#define FLAGS(...) ((const struct flag *const[]){__VA_ARGS__, NULL})

/* In the order of the help. Ends with NULL. */
extern const struct command *const commands[];

/* The command whose name is the first `*used` of `words`, or NULL. */
const struct command *command_find(int count, char *words[], int *used);

/* `word` is --NAME or --NAME=VALUE. Fails with NULL. */
const struct flag *command_find_flag(const struct command *command, const char *word,
                                     struct error *error);

/* Takes the words after the command's name. The caller finishes `arguments` either way. */
bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char *words[], struct error *error);
void arguments_finish(struct arguments *arguments);

/* The last value given: NULL if there was none, and "" for a flag that takes none. */
const char *arguments_value(const struct arguments *arguments, const struct flag *flag);

/* These leave `*value` alone if the flag was not given. */
bool arguments_integer(const struct arguments *arguments, const struct flag *flag, int64_t least,
                       int64_t most, int64_t *value, struct error *error);
bool arguments_choice(const struct arguments *arguments, const struct flag *flag,
                      const char *const choices[], int *value, struct error *error);

/* Marks an error that is already set as wrong usage, and is false. */
static inline bool wrong_usage(struct error *error)
{
    error->code = USAGE;
    return false;
}

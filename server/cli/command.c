#include "server/cli/command.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* How many of `words` make up the command's name, or 0 if they do not. */
static int name_length(const struct command *command, int count, char *words[])
{
    const char *name = command->name;
    for (int used = 0; used < count; name++) {
        size_t length = strcspn(name, " ");
        if (strlen(words[used]) != length || strncmp(words[used++], name, length) != 0)
            break;
        name += length;
        if (*name == '\0')
            return used;
    }
    return 0;
}

const struct command *command_find(int count, char *words[], int *used)
{
    for (const struct command *const *command = commands; *command; command++) {
        *used = name_length(*command, count, words);
        if (*used > 0)
            return *command;
    }
    return NULL;
}

const struct flag *command_find_flag(const struct command *command, const char *word,
                                     struct error *error)
{
    char *name = string_format("%.*s", (int)strcspn(word, "="), word);
    struct suggestion suggestion = {.typed = name + strspn(name, "-")};
    const struct flag *found = NULL;
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++) {
        if (text_starts_with(name, "--") && strcmp((*flag)->name, name + 2) == 0)
            found = *flag;
        suggestion_offer(&suggestion, (*flag)->name);
    }
    if (!found && suggestion.best)
        error_set(error, USAGE, "there is no option %s%s; did you mean --%s?", name,
                  text_find_oddity(name, strlen(name)).text, suggestion.best);
    else if (!found)
        error_set(error, USAGE, "there is no option %s", name);
    free(name);
    return found;
}

/* Advances `*at` if the value is a word of its own. */
static bool parse_flag(struct given_flag *given, const struct command *command, int count,
                       char *words[], int *at, struct error *error)
{
    const char *equals = strchr(words[*at], '=');
    const struct flag *flag = command_find_flag(command, words[*at], error);
    if (!flag)
        return false;
    if (!flag->value && equals)
        return REFUSE(error, USAGE, "--%s takes no value", flag->name);
    if (flag->value && !equals && *at + 1 == count)
        return REFUSE(error, USAGE, "--%s needs a value: %s", flag->name, flag->value);
    given->flag = flag;
    if (!flag->value)
        given->value = "";
    else
        given->value = equals ? equals + 1 : words[++*at];
    return true;
}

bool arguments_parse(struct arguments *arguments, const struct command *command, int count,
                     char *words[], struct error *error)
{
    *arguments = (struct arguments){
        .operands = memory_zeroed((size_t)count + 1, sizeof *arguments->operands),
        .given = memory_zeroed((size_t)count, sizeof *arguments->given),
    };
    bool only_operands = false;
    for (int at = 0; at < count; at++) {
        if (only_operands || words[at][0] != '-' || words[at][1] == '\0')
            arguments->operands[arguments->operand_count++] = words[at];
        else if (strcmp(words[at], "--") == 0)
            only_operands = true;
        else if (!parse_flag(&arguments->given[arguments->given_count++], command, count, words,
                             &at, error))
            return false;
    }
    if (arguments->operand_count < command->least)
        return REFUSE(error, USAGE, "%s needs %s", command->name, command->operands);
    if (arguments->operand_count > command->most)
        return REFUSE(error, USAGE, "%s did not expect \"%s\"", command->name,
                      arguments->operands[command->most]);
    return true;
}

void arguments_finish(struct arguments *arguments)
{
    free(arguments->operands);
    free(arguments->given);
}

const char *arguments_value(const struct arguments *arguments, const struct flag *flag)
{
    for (size_t i = arguments->given_count; i-- > 0;)
        if (arguments->given[i].flag == flag)
            return arguments->given[i].value;
    return NULL;
}

bool arguments_integer(const struct arguments *arguments, const struct flag *flag, int64_t least,
                       int64_t most, int64_t *value, struct error *error)
{
    const char *text = arguments_value(arguments, flag);
    return !text || (text_to_integer(text, value) && *value >= least && *value <= most) ||
           REFUSE(error, USAGE,
                  "--%s must be a whole number from %" PRId64 " to %" PRId64 ", not \"%s\"",
                  flag->name, least, most, text);
}

bool arguments_choice(const struct arguments *arguments, const struct flag *flag,
                      const char *const choices[], int *value, struct error *error)
{
    const char *text = arguments_value(arguments, flag);
    for (int i = 0; text && choices[i]; i++) {
        if (strcmp(choices[i], text) == 0) {
            *value = i;
            return true;
        }
    }
    return !text ||
           REFUSE(error, USAGE, "--%s must be %s, not \"%s\"", flag->name, flag->value, text);
}

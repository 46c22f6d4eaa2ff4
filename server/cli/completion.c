#include "server/cli/completion.h"

#include "engine/base/names.h"
#include "engine/base/text.h"
#include "engine/games/registry.h"
#include "server/cli/flags.h"
#include "server/cli/terminal.h"
#include "server/embedded/house.h"

#include <ctype.h>
#include <string.h>

/* What is known from the words before the one being typed. */
struct context {
    const struct command *command;
    const struct game *game; /* NULL until one is named */
};

/* A part of a longer text. */
struct span {
    const char *start;
    size_t size;
};

static struct span span_until(const char *text, const char *stops)
{
    return (struct span){text, strcspn(text, stops)};
}

static bool span_is(struct span span, const char *text)
{
    return strlen(text) == span.size && strncmp(span.start, text, span.size) == 0;
}

static void offer_span(struct span word, const char *description)
{
    say("word\t%.*s\t%s\n", (int)word.size, word.start, description);
}

static void offer(const char *word, const char *description)
{
    offer_span(span_until(word, ""), description);
}

/* True for the first command whose name starts with that word. */
static bool opens_group(const struct command *command, struct span word)
{
    const struct command *const *first = commands;
    while (strncmp((*first)->name, word.start, word.size + 1) != 0)
        first++;
    return *first == command;
}

/* The first words of commands, or with a `group` the second words of its own. */
static void offer_commands(const char *group)
{
    for (const struct command *const *command = commands; *command; command++) {
        struct span first = span_until((*command)->name, " ");
        const char *rest = first.start + first.size;
        if (!group && opens_group(*command, first))
            offer_span(first, *rest ? "a group of commands" : (*command)->summary);
        else if (group && *rest && span_is(first, group))
            offer(rest + 1, (*command)->summary);
    }
}

static void offer_flags(const struct command *command)
{
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++)
        say("word\t--%s\t%s\n", (*flag)->name, (*flag)->help);
    offer("--help", "show the options and an example");
}

static void offer_games(void)
{
    for (size_t i = 0; i < registry_count(); i++)
        offer(registry_game(i)->name, "");
}

static void offer_bots(const struct context *context)
{
    for (const struct asset *bot = NULL; context->game && (bot = house_next(context->game, bot));) {
        struct name name;
        name_from_path(&name, bot->path);
        offer(name.text, "");
    }
    if (!context->command->talk) /* a server knows bots only by name */
        say("bots\n");
}

/* `usage` is how the help shows an operand or a flag's value, such as "(BOT | house)...". */
static void offer_usage(const struct context *context, struct span usage)
{
    static const char punctuation[] = " ()[]|.";
    const char *end = usage.start + usage.size;
    for (const char *at = usage.start; (at += strspn(at, punctuation)) < end;) {
        struct span word = span_until(at, punctuation);
        if (islower((unsigned char)*at))
            offer_span(word, "");
        else if (span_is(word, "GAME"))
            offer_games();
        else if (span_is(word, "BOT") || span_is(word, "NEW") || span_is(word, "OLD"))
            offer_bots(context);
        else if (span_is(word, "FILE") || span_is(word, "PAGE"))
            say("files\n");
        else if (span_is(word, "FOLDER"))
            say("folders\n");
        at += word.size;
    }
}

static void offer_operand(const struct context *context, size_t index)
{
    if (index >= context->command->most)
        return;
    const char *at = context->command->operands;
    for (;; index--) {
        const char *end = strchrnul(*at == '(' ? strchr(at, ')') : at, ' ');
        if (index == 0 || *end == '\0') { /* the last may repeat */
            offer_usage(context, (struct span){at, (size_t)(end - at)});
            return;
        }
        at = end + 1;
    }
}

static void offer_rule_values(const struct game_option *option)
{
    for (const char *const *choice = option->choices; choice && *choice; choice++)
        offer(*choice, "");
    if (option->kind == OPTION_FLAG) {
        offer("true", "");
        offer("false", "");
    }
    if (option->kind == OPTION_DOCUMENT)
        say("files\n");
}

static void offer_rules(const struct game *game, const char *typed)
{
    for (size_t i = 0; game && i < game->option_count; i++) {
        const struct game_option *option = &game->options[i];
        if (!strchr(typed, '='))
            say("word\t%s=\t%s\n", option->name, option->summary);
        else if (span_is(span_until(typed, "="), option->name))
            offer_rule_values(option);
    }
}

static void offer_limits(const char *typed)
{
    for (size_t i = 0; i < limits_count() && !strchr(typed, '='); i++)
        say("word\t%s=\t\n", limits_name(i));
}

static void offer_value(const struct context *context, const struct flag *flag, const char *typed)
{
    if (flag == &flag_rule)
        offer_rules(context->game, typed);
    else if (flag == &flag_limit)
        offer_limits(typed);
    else
        offer_usage(context, span_until(flag->value, ""));
}

/* The flag that `word` names, if it takes a value. */
static const struct flag *flag_with_value(const struct command *command, const char *word)
{
    struct error ignored;
    const struct flag *flag = command_find_flag(command, word, &ignored);
    return flag && flag->value ? flag : NULL;
}

/* `words` are the whole ones after the command's name. */
static void offer_arguments(const struct command *command, int count, char *words[],
                            const char *typed)
{
    struct arguments arguments;
    struct error ignored; /* an unfinished line is seldom valid, and is read as far as it goes */
    arguments_parse(&arguments, command, count, words, &ignored);
    struct context context = {.command = command};
    if (arguments.operand_count > 0 && text_starts_with(command->operands, "GAME"))
        context.game = flags_game(&arguments, &ignored);

    const char *equals = strchr(typed, '=');
    const struct flag *joined = flag_with_value(command, typed);
    const char *last = count > 0 ? words[count - 1] : "";
    const struct flag *before = strchr(last, '=') ? NULL : flag_with_value(command, last);
    if (before)
        offer_value(&context, before, typed);
    else if (joined && equals)
        offer_value(&context, joined, equals + 1);
    else if (typed[0] == '-' || command->most == arguments.operand_count)
        offer_flags(command);
    else
        offer_operand(&context, arguments.operand_count);
    arguments_finish(&arguments);
}

void completion_print(int count, char *words[])
{
    const char *typed = words[--count];
    bool wants_help = count > 0 && strcmp(words[0], "help") == 0;
    words += wants_help;
    count -= wants_help;

    int used;
    const struct command *command = command_find(count, words, &used);
    if (command && !wants_help) {
        offer_arguments(command, count - used, words + used, typed);
    } else if (count == 0 && typed[0] == '-') {
        offer("--help", "list the commands");
        offer("--version", "show the versions of koth, the rules and Lua");
    } else if (count <= 1) {
        offer_commands(count == 1 ? words[0] : NULL);
    }
}

#include "server/cli/man_page.h"

#include "engine/base/memory.h"
#include "engine/games/registry.h"
#include "server/cli/help.h"
#include "server/config/config.h"

#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

struct entry {
    const char *term;
    const char *meaning;
};

static const struct entry variables[] = {
    {"KOTH_SERVER", "the server, where --server is not given"},
    {"KOTH_TOKEN", "the token to use, in place of the remembered one"},
    {"KOTH_CA", "the certificate to trust, where --ca is not given"},
    {"NO_COLOR", "turns colour off, unless it is empty; pipes and files never get colour"},
    {0},
};

static const struct entry files[] = {
    {"~/.config/koth/client.json",
     "the last server used, and your tokens; under XDG_CONFIG_HOME if that is set"},
    {DEFAULT_DATA_FOLDER "/", "everything that a server keeps, unless --data names another folder"},
    {"/etc/koth/koth.json, /var/lib/koth/", "the configuration and data of koth.service"},
    {"PREFIX/share/koth/", "example configurations, and the source of the house bots"},
    {"PREFIX/share/doc/koth/", "the manual, which a server's site also shows"},
    {0},
};

static const struct entry statuses[] = {
    {"0", "success"},
    {"1", "failure"},
    {"2", "wrong usage"},
    {0},
};

/* Prints `markup` as it is, then a line of text in which nothing is taken for markup. */
__attribute__((format(printf, 2, 3))) static void print(const char *markup, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = string_vformat(format, arguments);
    va_end(arguments);

    printf("%s\\&", markup);
    for (const char *at = text; *at; at++) {
        if (*at == '-')
            fputs("\\-", stdout);
        else if (strchr("\\\"'`^~", *at))
            printf("\\[u%04X]", (unsigned)*at);
        else
            putchar(*at);
    }
    putchar('\n');
    free(text);
}

static void print_opening(void)
{
    puts(".TH KOTH 1 \"\" \"koth " KOTH_VERSION "\" \"User Commands\"\n"
         ".nh\n"
         ".ad l\n"
         ".SH NAME\n"
         "koth \\- run tournaments between Lua bots\n"
         ".SH SYNOPSIS\n"
         ".B koth\n"
         ".IR COMMAND \" [\" OPERAND \"]... [\" OPTION ]...\n"
         ".br\n"
         ".B koth\n"
         ".RI [ COMMAND ]\n"
         ".B \\-\\-help\n"
         ".br\n"
         ".B koth \\-\\-version");
    print(".SH DESCRIPTION\n",
          "koth plays games between bots written in Lua, each in a sandbox, and ranks them. It is "
          "a contest's server and site, the client that enters bots, and a workbench that needs "
          "no server.");
    print(".PP\n", "Options may come before or after operands, and -- ends them. A value follows "
                   "its option, as the next word or after =.");
}

static void print_command(const struct command *command)
{
    print(".SS ", "koth %s %s", command->name, command->operands);
    print("", "%s", command->summary);
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++) {
        print(".TP\n.B ", "--%s %s", (*flag)->name, (*flag)->value ? (*flag)->value : "");
        print("", "%s", (*flag)->help);
    }
    struct buffer example = {0};
    help_append_example(command, &example);
    print(".PP\nExample:\n.B ", "%s", example.data);
    buffer_finish(&example);
}

static void print_game(const struct game *game)
{
    print(".SS ", "%s", game->name);
    for (size_t i = 0; i < game->option_count; i++) {
        print(".TP\n.B ", "%s=%s", game->options[i].name, game->options[i].preset);
        print("", "%s", game->options[i].summary);
    }
}

static void print_section(const char *title, const struct entry entries[])
{
    printf(".SH %s\n", title);
    for (const struct entry *entry = entries; entry->term; entry++) {
        print(".TP\n.B ", "%s", entry->term);
        print("", "%s", entry->meaning);
    }
}

void man_page_print(void)
{
    print_opening();
    puts(".SH COMMANDS");
    for (const struct command *const *command = commands; *command; command++)
        print_command(*command);
    print(".SH GAMES\n", "A GAME is one of these. Each is shown with the options that --rule sets, "
                         "at their defaults.");
    for (size_t i = 0; i < registry_count(); i++)
        print_game(registry_game(i));
    print_section("ENVIRONMENT", variables);
    print_section("FILES", files);
    print_section("EXIT STATUS", statuses);
    puts(".SH SEE ALSO\n" KOTH_SEE_ALSO);
}

#include "server/cli/help.h"

#include "engine/base/text.h"
#include "engine/games/registry.h"
#include "engine/match/setting.h"
#include "server/cli/flags.h"
#include "server/cli/terminal.h"

enum { NAME_COLUMN = 22, FLAG_COLUMN = 26 };

static void list_games(FILE *out)
{
    struct buffer games = {0};
    for (size_t i = 0; i < registry_count(); i++)
        buffer_append_item(&games, registry_game(i)->name);
    terminal_print(out, STYLE_PLAIN, "\nA GAME is one of: %s.\n", games.data);
    buffer_finish(&games);
}

void help_list_commands(FILE *out, const char *prefix)
{
    terminal_print(out, STYLE_PLAIN, "koth runs tournaments between Lua bots.\n\n");
    terminal_print(out, STYLE_BOLD, "usage: koth COMMAND [OPTION]...\n\n");
    for (const struct command *const *command = commands; *command; command++)
        if (text_starts_with((*command)->name, prefix))
            terminal_print(out, STYLE_PLAIN, "  %-*s%s\n", NAME_COLUMN, (*command)->name,
                           (*command)->summary);
    list_games(out);
    terminal_print(out, STYLE_PLAIN, "\"koth COMMAND --help\" gives its options and an example.\n");
}

static void list_rules(void)
{
    for (size_t i = 0; i < registry_count(); i++) {
        const struct game *game = registry_game(i);
        say("\nRules of %s, with their defaults:\n", game->name);
        for (const struct game_option *option = game->options;
             option < game->options + game->option_count; option++)
            say("  %s=%-*s%s\n", option->name, FLAG_COLUMN + 1 - (int)strlen(option->name),
                option->preset, option->summary);
    }
}

void help_append_example(const struct command *command, struct buffer *out)
{
    const char *game = strstr(command->example, "GAME");
    if (game)
        buffer_format(out, "%.*s%s", (int)(game - command->example), command->example,
                      registry_game(0)->name);
    buffer_append_text(out, game ? game + strlen("GAME") : command->example);
}

void help_show_command(const struct command *command)
{
    terminal_print(stdout, STYLE_BOLD, "usage: koth %s %s%s[OPTION]...\n", command->name,
                   command->operands, *command->operands ? " " : "");
    say("\n%s\n\n", command->summary);
    bool takes_rules = false;
    for (const struct flag *const *flag = command->flags; flag && *flag; flag++) {
        say("  --%s %-*s %s\n", (*flag)->name, FLAG_COLUMN - 2 - (int)strlen((*flag)->name),
            (*flag)->value ? (*flag)->value : "", (*flag)->help);
        takes_rules |= *flag == &flag_rule;
    }
    if (takes_rules)
        list_rules();
    else if (strstr(command->operands, "GAME"))
        list_games(stdout);

    struct buffer example = {0};
    help_append_example(command, &example);
    say("\nExample:\n  %s\n", example.data);
    buffer_finish(&example);
}

void help_show_version(void)
{
    say("koth " KOTH_VERSION "\n");
    for (size_t i = 0; i < registry_count(); i++) {
        const struct game *game = registry_game(i);
        say("%s rules %u%s%s\n", game->name, game->version, game->library ? ", " : "",
            game->library ? game->library : "");
    }
    say("%s\n", setting_engine());
}

/* Finds the subcommand, runs it, and turns its error into a message and an exit status. */
#include "engine/base/text.h"
#include "server/cli/client/client.h"
#include "server/cli/completion.h"
#include "server/cli/help.h"
#include "server/cli/man_page.h"
#include "server/cli/terminal.h"
#include "server/pool/local/worker_main.h"
#include "server/util/json.h"

#include <errno.h>
#include <signal.h>
#include <sodium.h>
#include <string.h>

static bool has_word(int count, char *words[], const char *wanted)
{
    for (int i = 0; i < count && strcmp(words[i], "--") != 0; i++)
        if (strcmp(words[i], wanted) == 0)
            return true;
    return false;
}

/* True for the first word of two-word commands, such as "replay". */
static bool is_group(const char *word)
{
    for (const struct command *const *command = commands; *command; command++)
        if (text_starts_with((*command)->name, word) && (*command)->name[strlen(word)] == ' ')
            return true;
    return false;
}

/* Tries the words as a whole name, then as one whose first word is mistyped or left out. */
static const char *suggest_command(const char *typed, const char *next)
{
    char both[256];
    snprintf(both, sizeof both, "%s %s", typed, next);
    struct suggestion whole = {.typed = typed};
    struct suggestion pair = {.typed = both};
    for (const struct command *const *command = commands; *command; command++) {
        const char *name = (*command)->name;
        const char *space = strchr(name, ' ');
        if (space && strcmp(space + 1, typed) == 0)
            return name;
        suggestion_offer(&whole, name);
        if (space && strcmp(space + 1, next) == 0)
            suggestion_offer(&pair, name);
    }
    return pair.best ? pair.best : whole.best;
}

static bool refuse_unknown(int count, char *words[], struct error *error)
{
    char typed[128];
    bool has_two = count > 1 && is_group(words[0]);
    snprintf(typed, sizeof typed, "%s%s%s", words[0], has_two ? " " : "", has_two ? words[1] : "");
    const char *meant = suggest_command(typed, count > 1 && !has_two ? words[1] : "");
    if (meant)
        return REFUSE(error, USAGE, "there is no command \"%s\"%s; did you mean \"%s\"?", typed,
                      text_find_oddity(typed, strlen(typed)).text, meant);
    return REFUSE(error, USAGE, "there is no command \"%s\"; koth --help lists them", typed);
}

/* `first` is the word that stands where a command should: a group, an option, or "". */
static bool refuse_missing(const char *first, struct error *error)
{
    if (is_group(first))
        return REFUSE(error, USAGE, "%s needs a second word, as in the list above", first);
    struct suggestion suggestion = {.typed = first + strspn(first, "-")};
    suggestion_offer(&suggestion, "help");
    suggestion_offer(&suggestion, "version");
    if (suggestion.best)
        return REFUSE(error, USAGE, "there is no option %s; did you mean --%s?", first,
                      suggestion.best);
    return REFUSE(error, USAGE, "a command must come first");
}

static bool run_command(const struct command *command, int count, char *words[],
                        struct error *error)
{
    struct arguments arguments;
    bool parsed = arguments_parse(&arguments, command, count, words, error);
    bool done = parsed && (command->run ? command->run(&arguments, error)
                                        : client_run(command, &arguments, error));
    arguments_finish(&arguments);
    if (!parsed) {
        struct error cause = *error;
        error_set(error, USAGE, "%s (see koth %s --help)", cause.message, command->name);
    }
    return done;
}

static bool dispatch(int count, char *words[], struct error *error)
{
    if (count > 1 && strcmp(words[0], "--complete") == 0) {
        completion_print(count - 1, words + 1);
        return true;
    }
    if (count == 1 && strcmp(words[0], "--man-page") == 0) {
        man_page_print();
        return true;
    }
    bool wants_help = has_word(count, words, "--help") || has_word(count, words, "-h");
    if (count > 0 && strcmp(words[0], "help") == 0) {
        wants_help = true;
        words++;
        count--;
    }
    int used;
    const struct command *command = command_find(count, words, &used);
    if (command && !wants_help)
        return run_command(command, count - used, words + used, error);
    if (command) {
        help_show_command(command);
        return true;
    }
    bool names_group = count > 0 && is_group(words[0]);
    if (count > names_group && words[names_group][0] != '-')
        return refuse_unknown(count, words, error);
    if (has_word(count, words, "--version")) {
        help_show_version();
        return true;
    }
    help_list_commands(wants_help ? stdout : stderr, names_group ? words[0] : "");
    return wants_help || refuse_missing(count > 0 ? words[0] : "", error);
}

int main(int count, char *words[])
{
    if (sodium_init() < 0)
        return EXIT_FAILED;
    if (count > 1 && strcmp(words[1], WORKER_ARGUMENT) == 0)
        return worker_main(count, words);
    /* A peer that has gone, or a file that may not grow, is an error to handle, not our end. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    struct error error;
    if (dispatch(count - 1, words + 1, &error)) {
        if ((fflush(stdout) == 0 && !ferror(stdout)) || errno == EPIPE)
            return EXIT_DONE;
        error_set(&error, NULL, "cannot write the output: %s", strerror(errno));
    }
    terminal_print(stderr, STYLE_BAD, "koth: ");
    remark("%s\n", error.message);
    if (has_word(count, words, "--json") && !terminal_has_printed_json()) {
        json_t *refusal = json_pack("{s:b, s:o}", "ok", false, "error", json_from_error(&error));
        terminal_print_json(refusal);
        json_decref(refusal);
    }
    return error.code && strcmp(error.code, USAGE) == 0 ? EXIT_USAGE : EXIT_FAILED;
}

/*
 * What a server sends to the client, a reply on each line. Every command that talks to a server
 * hears it: as its example has it, and with no flags. It may fail, but must say why.
 */
#include "server/cli/client/client.h"
#include "server/util/address.h"
#include "tests/fuzz/fuzz.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wordexp.h>

enum { MOST_WORDS = 16 };

static struct buffer replies;
static int server = -1;

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
__typeof__(address_connect) __wrap_address_connect;
__typeof__(usleep) __wrap_usleep;

/* The server has said all that it will, and what the client sends is left unread. */
int __wrap_address_connect(const struct address *address, int timeout_seconds, struct error *error)
{
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    server = ends[0];
    REQUIRE(write(server, buffer_text(&replies), replies.size) == (ssize_t)replies.size);
    shutdown(server, SHUT_WR);
    return ends[1];
}

int __wrap_usleep(useconds_t microseconds) /* NOLINT(readability-inconsistent-declaration-*) */
{
    return 0;
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

int LLVMFuzzerInitialize(int *argument_count, char ***arguments)
{
    char *folder = fuzz_path("config");
    setenv("XDG_CONFIG_HOME", folder, true);
    setenv("KOTH_TOKEN", "koth_3_0123456789abcdef", true);
    unsetenv("KOTH_SERVER");
    free(folder);
    return 0;
}

static void run_example(const struct command *command, bool with_flags)
{
    wordexp_t example;
    char *words[MOST_WORDS] = {0};
    int count = 0;
    REQUIRE(wordexp(strstr(command->example, command->name) + strlen(command->name), &example,
                    WRDE_NOCMD) == 0);
    for (char **word = example.we_wordv; *word && (with_flags || **word != '-'); word++)
        words[count++] = strcmp(*word, "GAME") == 0 ? "spacewar" : *word;

    struct arguments arguments;
    struct error error = {0};
    REQUIRE(arguments_parse(&arguments, command, count, words, &error));
    fuzz_explained(client_run(command, &arguments, &error), &error);
    arguments_finish(&arguments);
    wordfree(&example);
    close(server);
    server = -1;
}

/* The examples name files in the working folder, and libFuzzer's own paths are relative. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char bot[] = "function getActions() end";
    char *home = getcwd(NULL, 0);
    char *folder = fuzz_path("");
    REQUIRE(chdir(folder) == 0);
    fuzz_write_file("MyBot.lua", bot, strlen(bot));
    fuzz_write_file("notice.md", bot, strlen(bot));
    fuzz_write_file("roster.csv", bot, strlen(bot));
    mkdir("entries", 0700);
    fuzz_write_file("entries/MyBot.lua", bot, strlen(bot));
    buffer_append(&replies, data, size);
    for (const struct command *const *command = commands; *command; command++) {
        if (!(*command)->talk)
            continue;
        run_example(*command, true);
        if (strstr((*command)->example, " --"))
            run_example(*command, false);
        fuzz_remove("archive");
        fuzz_remove("config");
        fuzz_remove("match.koth");
        fuzz_remove("replays");
        fuzz_remove("submissions");
    }
    REQUIRE(chdir(home) == 0);
    buffer_finish(&replies);
    free(folder);
    free(home);
    return 0;
}

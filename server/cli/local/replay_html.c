/* koth replay html */
#include "engine/base/memory.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/page.h"
#include "server/cli/local/replay_file.h"
#include "server/cli/terminal.h"

#include <stdlib.h>

static bool run(const struct arguments *arguments, struct error *error)
{
    const char *given = arguments->operands[1];
    char *path = given ? string_copy(given) : string_format("%s.html", arguments->operands[0]);
    struct match match = {0};
    struct runner runner;
    runner_init(&runner, flags_one_worker(arguments), NULL);
    bool done = bots_spare(path, error) &&
                replay_file_read(&match.replay, &runner.doer, arguments, error) &&
                page_write(&match, (const char *[MATCH_MAX_BOTS]){NULL}, &runner.doer, path, error);
    runner_finish(&runner);
    if (done)
        say("Open %s in a browser.\n", path);
    match_finish(&match);
    free(path);
    return done;
}

const struct command command_replay_html = {
    .name = "replay html",
    .operands = "(FILE | MATCH) [PAGE]",
    .least = 1,
    .most = 2,
    .summary = "write a replay as a web page that needs nothing else",
    .example = "koth replay html match.koth match.html",
    .flags = FLAGS(&flag_from, &flag_no_confinement),
    .run = run,
};

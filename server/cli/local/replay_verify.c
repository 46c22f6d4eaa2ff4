/* koth replay verify */
#include "server/cli/flags.h"
#include "server/cli/local/replay_file.h"
#include "server/cli/local/runner.h"
#include "server/cli/local/trace_file.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/documents/describe.h"

static bool run(const struct arguments *arguments, struct error *error)
{
    struct replay replay = {0};
    struct runner runner;
    runner_init(&runner, flags_one_worker(arguments), NULL);
    bool sound = replay_file_read(&replay, &runner.doer, arguments, error) &&
                 trace_file_write(&replay, &runner.doer, arguments, error);
    runner_finish(&runner);
    json_t *description = sound ? describe_match(&replay) : NULL;
    if (sound && arguments_value(arguments, &flag_json)) {
        json_object_set_new(description, "ok", json_true());
        terminal_print_json(description);
    } else if (sound) {
        show_match(replay_game(&replay), description);
        say("Verified: the recorded actions lead to this result.\n");
    }
    json_decref(description);
    replay_finish(&replay);
    return sound;
}

const struct command command_replay_verify = {
    .name = "replay verify",
    .operands = "(FILE | MATCH)",
    .least = 1,
    .most = 1,
    .summary = "play a replay through, and check that it ends as recorded",
    .example = "koth replay verify match.koth --trace match.jsonl",
    .flags = FLAGS(&flag_from, &flag_trace, &flag_no_confinement, &flag_json),
    .run = run,
};

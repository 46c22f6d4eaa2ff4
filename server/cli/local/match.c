/* koth match */
#include "engine/replay/match.h"

#include "engine/own/script.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/page.h"
#include "server/cli/local/runner.h"
#include "server/cli/local/trace_file.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/documents/describe.h"
#include "server/documents/profile.h"
#include "server/util/files.h"
#include "server/util/json.h"

#include <stdlib.h>

static const struct flag flag_replay = {"replay", "FILE", "write the replay"};

static const struct flag flag_profile = {"profile", NULL, "show each bot's fuel by function"};

/* A host's game that can have as many seats as there are bots has that many. */
static bool read_bots(const struct arguments *arguments, struct setting *setting, struct bots *bots,
                      struct error *error)
{
    size_t count = arguments->operand_count - 1;
    const struct game *game = setting->rules.game = script_fit_seats(setting->rules.game, count);
    bots->setting = setting;
    if (count < (size_t)game->seats)
        return REFUSE(error, USAGE, "a %s match needs %d bots", game->name, game->seats);
    if (count > (size_t)match_size(game))
        return REFUSE(error, USAGE, "\"%s\" is one too many: a %s match has at most %d bots",
                      arguments->operands[1 + match_size(game)], game->name, match_size(game));
    for (size_t i = 1; i < arguments->operand_count; i++)
        if (!bots_add(bots, game, arguments->operands[i], error))
            return false;
    return true;
}

static bool play(const struct arguments *arguments, const struct setting *setting,
                 const struct bots *bots, struct runner *runner, struct match *match,
                 struct buffer *game_log, struct error *error)
{
    const char *names[MATCH_MAX_BOTS];
    const struct source *sources[MATCH_MAX_BOTS];
    struct local_options workers;
    if (!flags_workers(arguments, 1, &workers, error))
        return false;
    for (size_t i = 0; i < bots->count; i++) {
        names[i] = bots->items[i].name.text;
        sources[i] = &bots->items[i].source;
    }
    char *seed = flags_seed(arguments);
    match_init(match, setting, seed, names, (int)bots->count);
    free(seed);

    struct job jobs[MATCH_MAX_RUNS];
    struct result results[MATCH_MAX_RUNS] = {0};
    int runs = replay_run_count(&match->replay);
    for (int run = 0; run < runs; run++) {
        jobs[run] = match_job(match, run, sources);
        jobs[run].inspects = arguments_value(arguments, &flag_profile) != NULL;
    }
    runner_init(runner, workers, arguments->operands[0]);
    runner->game_log = game_log;
    bool played = runner_play(runner, jobs, results, (size_t)runs, error);
    runner->game_log = NULL;
    for (int run = 0; run < runs; run++)
        match_take_result(match, run, &results[run]);
    return played;
}

static bool write_replay(const struct replay *replay, const char *path, struct error *error)
{
    struct buffer content = {0};
    replay_encode(replay, &content);
    bool written = file_write(path, &content, error);
    buffer_finish(&content);
    return written;
}

static bool report(const struct arguments *arguments, const struct bots *bots, struct doer *doer,
                   struct match *match, const struct buffer *game_log, struct error *error)
{
    const char *replay = arguments_value(arguments, &flag_replay);
    const char *page = arguments_value(arguments, &flag_html);
    const char *files[MATCH_MAX_BOTS] = {0};
    for (size_t i = 0; i < bots->count; i++)
        files[i] = bots->items[i].file;
    if (!trace_file_write(&match->replay, doer, arguments, error) ||
        (replay && !write_replay(&match->replay, replay, error)) ||
        (page && !page_write(match, files, doer, page, error)))
        return false;

    json_t *description = describe_with_reports(match, files);
    for (size_t i = 0; i < bots->count && arguments_value(arguments, &flag_profile); i++)
        json_object_set_new(json_array_get(json_object_get(description, "bots"), i), "profile",
                            profile_describe(&match->reports[i], &bots->items[i].source, files[i]));
    if (game_log->size > 0)
        json_object_set_new(description, "game_log", json_clean(game_log->data));
    if (arguments_value(arguments, &flag_json))
        terminal_print_json(description);
    else
        show_match(replay_game(&match->replay), description);
    json_decref(description);
    return true;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct setting setting = {0};
    struct bots bots = {0};
    struct match match = {0};
    struct runner runner = {0};
    struct buffer game_log = {0};
    bool done = bots_spare(arguments_value(arguments, &flag_trace), error) &&
                bots_spare(arguments_value(arguments, &flag_replay), error) &&
                bots_spare(arguments_value(arguments, &flag_html), error) &&
                flags_setting(arguments, &setting, error) &&
                read_bots(arguments, &setting, &bots, error) &&
                play(arguments, &setting, &bots, &runner, &match, &game_log, error) &&
                report(arguments, &bots, &runner.doer, &match, &game_log, error);
    if (!done && game_log.size > 0)
        remark("%s", game_log.data);
    buffer_finish(&game_log);
    runner_finish(&runner);
    match_finish(&match);
    bots_finish(&bots);
    setting_finish(&setting);
    return done;
}

const struct command command_match = {
    .name = "match",
    .operands = "GAME BOT...",
    .least = 2,
    .most = MANY,
    .summary = "play one match, with a file or a house bot in each seat",
    .example = "koth match GAME MyBot.lua Starter --seed 7 --replay match.koth",
    .flags = FLAGS(&flag_seed, &flag_rule, &flag_limit, &flag_trace, &flag_replay, &flag_html,
                   &flag_profile, &flag_no_confinement, &flag_json),
    .run = run,
};

/* koth replay debug */
#include "engine/match/log.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/choices.h"
#include "server/cli/local/decision.h"
#include "server/cli/local/page.h"
#include "server/cli/local/replay_file.h"
#include "server/cli/local/runner.h"
#include "server/cli/local/trace_file.h"
#include "server/cli/terminal.h"
#include "server/documents/describe.h"
#include "server/util/json.h"

#include <inttypes.h>

static const struct flag flag_as = {
    "as", "NAME", "the bot of the replay that BOT takes over from (default: its namesake)"};
static const struct flag flag_step = {
    "step", "N", "show one decision: what BOT saw, printed and returned, and its fuel"};

struct session {
    struct runner runner;
    struct replay recorded;
    struct bots bots;
    int bot; /* which of the replay's is played live */
    struct match rerun;
    json_t *decision; /* with --step */
};

static bool choose_bot(struct session *session, const char *given, struct error *error)
{
    const struct replay *recorded = &session->recorded;
    struct name wanted = session->bots.items[0].name;
    if (given && !name_parse(&wanted, given, error))
        return wrong_usage(error);
    for (session->bot = 0; session->bot < recorded->bot_count; session->bot++) {
        struct name name;
        if ((recorded->bot_count == 1 && !given) ||
            (name_parse(&name, recorded->names[session->bot], error) &&
             strcmp(name.key, wanted.key) == 0))
            return true;
    }
    return REFUSE(error, USAGE, "%s is not in this match: give --as %s%s or --as %s", wanted.text,
                  recorded->names[0], recorded->bot_count > 2 ? ", ..." : "",
                  recorded->names[recorded->bot_count - 1]);
}

/* The log and the drawings are given all the room there is, which cannot change a match. */
static bool play_again(struct session *session, struct error *error)
{
    const struct replay *recorded = &session->recorded;
    struct match *rerun = &session->rerun;
    int seats = replay_game(recorded)->seats;
    int run = session->bot / seats;
    match_init(rerun, &recorded->setting, recorded->seed, (const char *const *)recorded->names,
               recorded->bot_count);
    rerun->replay.setting.limits.log = rerun->replay.setting.limits.drawing = LIMITS_MAX_LOG;
    for (int other = 0; other < replay_run_count(recorded); other++)
        if (other != run)
            run_copy(&rerun->replay.runs[other], &recorded->runs[other]);

    const struct source *sources[MATCH_MAX_BOTS] = {0};
    sources[session->bot] = &session->bots.items[0].source;
    struct job job = match_job(rerun, run, sources);
    job.script = &recorded->runs[run];
    struct result result = {0};
    bool played = runner_play(&session->runner, &job, &result, 1, error);
    match_take_result(rerun, run, &result);
    return played;
}

static void show_log(const struct session *session)
{
    struct buffer text = {0};
    size_t at = 0;
    for (struct log_entry entry; log_next(&session->rerun.reports[session->bot].log, &at, &entry);
         buffer_truncate(&text, 0)) {
        report_name_file(&text, entry.text, entry.size, session->bots.items[0].file);
        for (const char *line = buffer_text(&text), *end; (end = strchr(line, '\n'));
             line = end + 1) {
            terminal_print(stdout, STYLE_DIM, "%6" PRId64 "  ", entry.step);
            say("%.*s\n", (int)(end - line), line);
        }
    }
    buffer_finish(&text);
}

static void show(const struct session *session, const json_t *description)
{
    const char *name = session->recorded.names[session->bot];
    const json_t *bot = json_array_get(json_object_get(description, "bots"), (size_t)session->bot);
    const json_t *forfeit = json_object_get(bot, "forfeit");
    show_log(session);
    if (json_has(bot, "first_error"))
        terminal_print(stdout, STYLE_BAD, "%s, error 1 of %" PRId64 ": %s\n", name,
                       json_get_integer(bot, "errors"), json_get_text(bot, "first_error"));
    if (json_get_integer(bot, "skipped") > 0)
        terminal_print(stdout, STYLE_BAD, "Decisions skipped for fuel: %" PRId64 ".\n",
                       json_get_integer(bot, "skipped"));
    if (json_is_object(forfeit))
        terminal_print(stdout, STYLE_BAD, "%s forfeits: %s\n", name,
                       json_get_text(forfeit, "message"));
    const json_t *difference = json_object_get(description, "difference");
    if (json_is_null(difference)) {
        terminal_print(stdout, STYLE_GOOD, "%s repeats the match exactly.\n", name);
        return;
    }
    terminal_print(stdout, STYLE_BOLD, "%s first chooses differently at %s %" PRId64 ":\n", name,
                   replay_game(&session->recorded)->step_name,
                   json_get_integer(difference, "step"));
    choices_show(difference);
}

/* Plays the whole match again, and writes the files that were asked for. */
static json_t *describe_rerun(struct session *session, const struct arguments *arguments,
                              struct error *error)
{
    const char *files[MATCH_MAX_BOTS] = {0};
    const char *page = arguments_value(arguments, &flag_html);
    files[session->bot] = session->bots.items[0].file;
    const struct game *game = replay_game(&session->recorded);
    struct doer *doer = &session->runner.doer;
    if (!play_again(session, error) ||
        (page && !page_write(&session->rerun, files, doer, page, error)) ||
        !trace_file_write(&session->rerun.replay, doer, arguments, error))
        return NULL;
    json_t *description = describe_with_reports(&session->rerun, files);
    json_object_set_new(description, "difference",
                        choices_find_difference(replay_run_of(&session->recorded, session->bot),
                                                replay_run_of(&session->rerun.replay, session->bot),
                                                game, session->bot % game->seats));
    if (session->decision)
        json_object_set(description, "decision", session->decision);
    return description;
}

static bool report(struct session *session, const struct arguments *arguments, struct error *error)
{
    const struct game *game = replay_game(&session->recorded);
    bool as_json = arguments_value(arguments, &flag_json) != NULL;
    bool needs_rerun = !session->decision || as_json || arguments_value(arguments, &flag_html) ||
                       arguments_value(arguments, &flag_trace);
    json_t *description = needs_rerun ? describe_rerun(session, arguments, error) : NULL;
    if (needs_rerun && !description)
        return false;
    struct engine_name engine = setting_game_engine(game);
    if (strcmp(session->recorded.engine, engine.text) != 0)
        remark("The match was played by %s, and this is %s: even an unchanged bot may differ.\n",
               session->recorded.engine, engine.text);
    if (as_json)
        terminal_print_json(description);
    else if (session->decision)
        decision_show(game, session->decision);
    else
        show(session, description);
    json_decref(description);
    return true;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct session session = {0};
    int64_t step = -1;
    runner_init(&session.runner, flags_one_worker(arguments), NULL);
    bool done =
        arguments_integer(arguments, &flag_step, 0, GAME_MAX_STEPS - 1, &step, error) &&
        replay_file_read(&session.recorded, &session.runner.doer, arguments, error) &&
        bots_add(&session.bots, replay_game(&session.recorded), arguments->operands[1], error) &&
        choose_bot(&session, arguments_value(arguments, &flag_as), error) &&
        (step < 0 || (session.decision =
                          decision_describe(&session.recorded, session.bot, &session.bots.items[0],
                                            (uint32_t)step, &session.runner, error))) &&
        report(&session, arguments, error);
    runner_finish(&session.runner);
    json_decref(session.decision);
    match_finish(&session.rerun);
    bots_finish(&session.bots);
    replay_finish(&session.recorded);
    return done;
}

const struct command command_replay_debug = {
    .name = "replay debug",
    .operands = "(FILE | MATCH) BOT",
    .least = 2,
    .most = 2,
    .summary = "run your bot against a replay's opponent, with its whole log",
    .example = "koth replay debug match.koth MyBot.lua --html debug.html",
    .flags = FLAGS(&flag_from, &flag_as, &flag_step, &flag_trace, &flag_html, &flag_no_confinement,
                   &flag_json),
    .run = run,
};

/* koth tune */
#include "server/cli/bot_files.h"
#include "server/cli/flags.h"
#include "server/cli/tuning/comparison.h"
#include "server/cli/tuning/search.h"
#include "server/util/files.h"
#include "server/util/json.h"
#include "server/util/loop.h"
#include "server/util/signals.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>

static const struct flag flag_out = {"out", "FILE", "write the tuned bot there"};
static const struct flag flag_matches = {
    "matches", "N", "play at most so many, with the comparison (default: 20000)"};

enum { USUAL_MATCHES = 20000, LEAST_MATCHES = 20, COMPARISON_ONE_IN = 5, SAVE_SECONDS = 1 };

struct tuning {
    const char *out;
    struct duels duels; /* NEW is the result, and OLD the start */
    struct constants constants;
    struct search search;
    struct comparison comparison;
    struct signals signals;
    double saved_at;
    bool is_stopped;
};

/* Whether `path` is the main file of a bot, or one of its modules. */
static bool is_file_of(const struct bot *bot, const char *path)
{
    struct source_file file = source_main_file(buffer_text(&bot->source.text));
    bool is_same;
    do {
        char *own = source_name_file(bot->operand, file.path);
        is_same = path_is_same(path, own);
        free(own);
    } while (!is_same && source_next_file(&file));
    return is_same;
}

static bool spare_inputs(const struct tuning *tuning, const char *game, struct error *error)
{
    const struct bots *bots = &tuning->duels.bots;
    bool is_input = path_is_same(game, tuning->out);
    for (size_t i = 0; i < bots->count; i++)
        is_input |= is_file_of(&bots->items[i], tuning->out);
    return !is_input || REFUSE(error, USAGE,
                               "%s is a file that this command reads: give another "
                               "to write to",
                               tuning->out);
}

/* What is there may be somebody's work, or an earlier result. */
static bool keep_earlier(const char *path, struct error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
        return true;
    char *backup = NULL;
    for (int number = 1; !backup || path_exists(backup); number++) {
        free(backup);
        backup = string_format("%s.~%d~", path, number);
    }
    bool is_kept =
        rename(path, backup) == 0 || FAIL(error, "cannot rename %s: %s", path, strerror(errno));
    if (is_kept)
        remark("What was in %s is now in %s.\n", path, backup);
    free(backup);
    return is_kept;
}

static void name_result(struct tuning *tuning)
{
    struct bot *new = &tuning->duels.bots.items[NEW];
    tuning->duels.bots.items[OLD].name = new->name;
    name_from_path(&new->name, tuning->out);
    free(new->file);
    free(new->operand);
    new->file = string_copy(tuning->out);
    new->operand = string_copy(tuning->out);
}

static bool save(struct tuning *tuning, struct error *error)
{
    struct bot *bots = tuning->duels.bots.items;
    tuning->saved_at = loop_seconds();
    source_finish(&bots[NEW].source);
    constants_apply(&tuning->constants, &bots[OLD].source, tuning->search.values,
                    &bots[NEW].source);
    return bot_files_write_joined(&bots[NEW].source, tuning->out, error);
}

/* So that even a kill loses next to nothing. */
static void on_moved(struct search *search)
{
    struct tuning *tuning = CONTAINER_OF(search, struct tuning, search);
    struct error error;
    if (loop_seconds() > tuning->saved_at + SAVE_SECONDS && !save(tuning, &error))
        runner_fail(&tuning->duels.runner, error.message);
}

static void on_stop(struct signals *signals)
{
    struct tuning *tuning = CONTAINER_OF(signals, struct tuning, signals);
    tuning->is_stopped = true;
    runner_fail(&tuning->duels.runner, "stopped");
}

static bool prepare(struct tuning *tuning, const struct arguments *arguments, struct error *error)
{
    struct duels *duels = &tuning->duels;
    const char *word = arguments->operands[1];
    int64_t matches = USUAL_MATCHES;
    if (!tuning->out)
        return REFUSE(error, USAGE, "give --out FILE, for the tuned bot");
    if (!arguments_integer(arguments, &flag_matches, LEAST_MATCHES, INT32_MAX, &matches, error) ||
        !duels_open(duels, (const char *[]){word, word}, arguments, error) ||
        !spare_inputs(tuning, arguments->operands[0], error) ||
        !constants_find(&tuning->constants, &duels->bots.items[OLD].source,
                        duels->bots.items[OLD].file, error) ||
        !keep_earlier(tuning->out, error))
        return false;
    name_result(tuning);
    duels->runner.game = NULL; /* no command can repeat a match of a passing copy */
    int64_t kept_back = matches / SIDES / COMPARISON_ONE_IN;
    tuning->comparison = (struct comparison){
        USUAL_MARGIN, kept_back < USUAL_MAX_SEEDS ? kept_back : USUAL_MAX_SEEDS};
    tuning->search = (struct search){duels, &tuning->constants,
                                     matches / SIDES - tuning->comparison.max_seeds, on_moved};
    return true;
}

/* With no field the start is one, but head to head is the surer comparison where wins count. */
static json_t *search_and_compare(struct tuning *tuning, const struct arguments *arguments,
                                  struct error *error)
{
    struct duels *duels = &tuning->duels;
    bool is_against_start = !duels->field_size && duels->setting.rules.game->seats > 1;
    if (is_against_start) {
        duels->field = &duels->bots.items[OLD];
        duels->field_size = 1;
    }
    bool is_whole = search_run(&tuning->search, error);
    if (!save(tuning, error) || !is_whole)
        return NULL;
    if (is_against_start && !duels_go_by_points(duels))
        duels->field_size = 0;
    return comparison_play(&tuning->comparison, duels, arguments, error);
}

static json_t *describe_number(const struct constant *constant, double number)
{
    return constant->decimals ? json_real(number) : json_integer((json_int_t)number);
}

static json_t *describe(const struct tuning *tuning, json_t *comparison)
{
    const struct duels *duels = &tuning->duels;
    json_t *constants = json_array();
    for (size_t i = 0; i < tuning->constants.count; i++) {
        const struct constant *constant = &tuning->constants.items[i];
        char *file = source_name_file(duels->bots.items[OLD].file, constant->path);
        json_array_append_new(
            constants, json_pack("{s:s, s:o, s:I, s:o, s:o, s:o, s:o}", "name", constant->name,
                                 "file", json_clean(file), "line", (json_int_t)constant->line,
                                 "least", describe_number(constant, constant->least), "most",
                                 describe_number(constant, constant->most), "start",
                                 describe_number(constant, constant->start), "value",
                                 describe_number(constant, tuning->search.values[i])));
        free(file);
    }
    return json_pack(
        "{s:s, s:o, s:o, s:I, s:o, s:b, s:O?}", "game", duels->setting.rules.game->name, "out",
        json_clean(tuning->out), "seed", json_clean(duels->seed), "matches",
        (json_int_t)tuning->search.seeds_done * SIDES, "constants", constants, "gained",
        tuning->comparison.test.verdict == VERDICT_BETTER, "comparison", comparison);
}

static void show_constants(const json_t *document)
{
    struct table table;
    size_t index;
    const json_t *row;
    table_init(&table, "constant|where|range|>start|>now");
    json_array_foreach (json_object_get(document, "constants"), index, row) {
        table_add(&table, "%s", json_get_text(row, "name"));
        table_add(&table, "%s:%" PRId64, json_get_text(row, "file"), json_get_integer(row, "line"));
        table_add(&table, "%.15g..%.15g", json_get_number(row, "least"),
                  json_get_number(row, "most"));
        table_add(&table, "%.15g", json_get_number(row, "start"));
        table_add(&table, "%.15g", json_get_number(row, "value"));
    }
    table_print(&table);
    say("\nThe search played %" PRId64 " matches.\n", json_get_integer(document, "matches"));
}

static void show_verdict(const struct tuning *tuning, const json_t *comparison)
{
    enum verdict verdict = tuning->comparison.test.verdict;
    const struct bot *bots = tuning->duels.bots.items;
    comparison_show_estimate(comparison);
    if (digest_equal(&bots[NEW].source.hash, &bots[OLD].source.hash) && verdict != VERDICT_WORSE)
        terminal_print(stdout, STYLE_BOLD, "Nothing was gained: no other values did better.\n");
    else if (verdict == VERDICT_BETTER)
        terminal_print(stdout, STYLE_GOOD, "%s is better than the start.\n", tuning->out);
    else if (verdict == VERDICT_WORSE)
        terminal_print(stdout, STYLE_BAD,
                       "Nothing was gained: what was found is worse, so %s has the start's values. "
                       "Narrower ranges may help.\n",
                       tuning->out);
    else if (verdict == VERDICT_SAME)
        terminal_print(stdout, STYLE_BOLD,
                       "Nothing was gained: %s is within %d Elo of the start.\n", tuning->out,
                       USUAL_MARGIN);
    else
        terminal_print(stdout, STYLE_BOLD,
                       "Undecided: nothing was gained that so few seeds can prove. Raise "
                       "--matches, or judge %s with koth compare.\n",
                       tuning->out);
    comparison_show_problems(comparison, NEW);
}

static bool restore_start(struct tuning *tuning, struct error *error)
{
    for (size_t i = 0; i < tuning->constants.count; i++)
        tuning->search.values[i] = tuning->constants.items[i].start;
    return save(tuning, error);
}

static bool tune(struct tuning *tuning, const struct arguments *arguments, struct error *error)
{
    bool outlasts_terminal = signal(SIGHUP, SIG_IGN) == SIG_IGN; /* as under nohup */
    tuning->signals = (struct signals){on_stop, outlasts_terminal ? NULL : on_stop};
    signals_start(&tuning->signals, &tuning->duels.runner.loop);
    json_t *comparison = search_and_compare(tuning, arguments, error);
    signals_finish(&tuning->signals);
    if (!comparison && !tuning->is_stopped)
        return false;
    bool is_saved =
        tuning->comparison.test.verdict != VERDICT_WORSE || restore_start(tuning, error);
    json_t *document = describe(tuning, comparison);
    if (is_saved && arguments_value(arguments, &flag_json)) {
        terminal_print_json(document);
    } else if (is_saved) {
        show_constants(document);
        if (comparison)
            show_verdict(tuning, comparison);
    }
    json_decref(document);
    json_decref(comparison);
    return is_saved &&
           (!tuning->is_stopped ||
            FAIL(error,
                 "stopped early: %s has the best so far, unchecked; koth compare can judge it",
                 tuning->out));
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct tuning tuning = {arguments_value(arguments, &flag_out)};
    bool done = prepare(&tuning, arguments, error) && tune(&tuning, arguments, error);
    duels_finish(&tuning.duels);
    search_finish(&tuning.search);
    constants_finish(&tuning.constants);
    return done;
}

const struct command command_tune = {
    .name = "tune",
    .operands = "GAME BOT",
    .least = 2,
    .most = 2,
    .summary = "search for better values of the constants marked `-- tune 0..2`",
    .example = "koth tune GAME MyBot.lua --out Tuned.lua --field house",
    .flags =
        FLAGS(&flag_out, &flag_field, &flag_matches, &flag_seats, &flag_seed, &flag_rule,
              &flag_limit, &flag_jobs, &flag_no_confinement, NATS_FLAGS, &flag_audit, &flag_json),
    .run = run,
};

/* koth check */
#include "engine/match/play.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/runner.h"
#include "server/cli/terminal.h"
#include "server/documents/describe.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MATCHES = 6, NEAR_LIMIT_PERCENT = 80 };

struct checkup {
    struct setting setting;
    struct bots bots; /* the one to check, and then the house's */
    struct seed seeds[MATCHES];
    struct result results[MATCHES];

    struct report total; /* only its figures */
    int64_t allowance;
    json_t *errors, *warnings; /* distinct texts */
};

static int seat_in_match(const struct checkup *checkup, size_t match)
{
    return (int)match % checkup->setting.rules.game->seats;
}

static bool play(struct checkup *checkup, const struct arguments *arguments, struct error *error)
{
    struct local_options workers;
    if (!flags_workers(arguments, 1, &workers, error))
        return false;
    const char *seed = arguments_value(arguments, &flag_seed);
    const struct bots *bots = &checkup->bots;
    struct job jobs[MATCHES];
    for (size_t match = 0; match < MATCHES; match++) {
        int seat = seat_in_match(checkup, match);
        checkup->seeds[match] = seed_in_series(seed ? seed : "check", match);
        jobs[match] = (struct job){&checkup->setting, checkup->seeds[match].text,
                                   .step_limit = JOB_TO_THE_END, .inspects = true};
        jobs[match].sources[seat] = &bots->items[0].source;
        jobs[match].sources[!seat] =
            &bots->items[bots->count - 1 - match * (bots->count - 1) / MATCHES].source;
    }
    struct runner runner;
    runner_init(&runner, workers);
    bool played = runner_play(&runner, jobs, checkup->results, MATCHES, error);
    runner_finish(&runner);
    return played;
}

static void add_finding(const struct checkup *checkup, json_t *list, const char *text, size_t size)
{
    struct buffer raw = {(char *)text, size};
    json_t *finding = describe_message(&raw, checkup->bots.items[0].file);
    bool is_new = true;
    for (size_t i = 0; i < json_array_size(list); i++)
        is_new &= !json_equal(json_array_get(list, i), finding);
    if (is_new)
        json_array_append(list, finding);
    json_decref(finding);
}

/* In the log, the message is followed by its traceback, whose lines start with a tab. */
static void add_error(const struct checkup *checkup, const struct report *report,
                      const struct buffer *message)
{
    if (message->size == 0)
        return;
    const char *found = strstr(buffer_text(&report->log), message->data);
    const char *end = found ? found + message->size : NULL;
    while (end && end[0] == '\n' && end[1] == '\t')
        end = strchrnul(end + 1, '\n');
    add_finding(checkup, checkup->errors, found ? found : message->data,
                found ? (size_t)(end - found) : message->size);
}

static int64_t larger(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static void examine(struct checkup *checkup, const struct report *report)
{
    struct report *total = &checkup->total;
    total->decisions += report->decisions;
    total->errors += report->errors;
    total->skipped += report->skipped;
    total->fuel_spent += report->fuel_spent;
    total->fuel_peak = larger(total->fuel_peak, report->fuel_peak);
    total->load_fuel = larger(total->load_fuel, report->load_fuel);
    total->memory_peak = larger(total->memory_peak, report->memory_peak);
    total->actions += report->actions;
    add_error(checkup, report, &report->forfeit_message);
    add_error(checkup, report, &report->first_error);
    for (const char *slip = buffer_text(&report->slips), *end; (end = strchr(slip, '\n'));
         slip = end + 1)
        add_finding(checkup, checkup->warnings, slip, (size_t)(end - slip));
}

static void weigh_totals(struct checkup *checkup)
{
    const struct report *total = &checkup->total;
    if (total->skipped > 0)
        json_array_append_new(checkup->warnings,
                              json_sprintf("%" PRId64
                                           " decisions were skipped for using too much fuel: koth "
                                           "match --profile shows where it goes",
                                           total->skipped));
    else if (report_mean_fuel(total) * 100 > checkup->allowance * NEAR_LIMIT_PERCENT)
        json_array_append_new(
            checkup->warnings,
            json_string("it uses most of its fuel: fuel() says how much is left"));
    if (total->actions == 0 && json_array_size(checkup->errors) == 0 &&
        total->decisions > total->skipped)
        json_array_append_new(
            checkup->warnings,
            json_string("it never acted: getActions must return a list of the game's actions"));
}

static void show_findings(const json_t *list, const char *label, enum style style)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        terminal_print(stdout, style, "%s: ", label);
        say("%s\n", json_string_value(json_array_get(list, i)));
    }
}

static void show_use(struct table *table, const char *what, int64_t used, int64_t limit)
{
    table_add(table, "%s", what);
    table_add(table, "%" PRId64, used);
    table_add(table, "%" PRId64, limit);
    table_add(table, "%.1f%%", 100.0 * (double)used / (double)limit);
}

static void show(const struct checkup *checkup)
{
    const struct report *total = &checkup->total;
    const struct limits *limits = &checkup->setting.limits;
    const char *name = checkup->bots.items[0].name.text;
    if (total->decisions == 0) {
        say("%s could not start.\n\n", name);
    } else {
        say("%s made %" PRId64 " decisions in %d matches; %" PRId64 " raised an error.\n\n", name,
            total->decisions, MATCHES, total->errors);
        struct table table;
        table_init(&table, "|>used|>limit|>");
        show_use(&table, "fuel a decision, mean", report_mean_fuel(total), checkup->allowance);
        show_use(&table, "fuel a decision, peak (with the bank)", total->fuel_peak,
                 checkup->allowance + limits->bank);
        show_use(&table, "fuel to load", total->load_fuel, limits->load_fuel);
        show_use(&table, "memory, peak (with garbage)", total->memory_peak, limits->memory);
        table_print(&table);
        say("\n");
    }
    show_findings(checkup->errors, "error", STYLE_BAD);
    show_findings(checkup->warnings, "warning", STYLE_BOLD);
    if (json_array_size(checkup->errors) + json_array_size(checkup->warnings) == 0)
        terminal_print(stdout, STYLE_GOOD, "Nothing is wrong.\n");
}

static void print_json(const struct checkup *checkup)
{
    const struct report *total = &checkup->total;
    json_t *document = json_pack(
        "{s:b, s:s, s:O, s:O, s:I, s:I, s:I, s:I, s:I, s:I, s:I, s:o}", "ok",
        json_array_size(checkup->errors) == 0, "name", checkup->bots.items[0].name.text, "errors",
        checkup->errors, "warnings", checkup->warnings, "decisions", (json_int_t)total->decisions,
        "skipped", (json_int_t)total->skipped, "fuel_mean", (json_int_t)report_mean_fuel(total),
        "fuel_peak", (json_int_t)total->fuel_peak, "fuel_load", (json_int_t)total->load_fuel,
        "fuel_allowance", (json_int_t)checkup->allowance, "memory_peak",
        (json_int_t)total->memory_peak, "limits", describe_limits(&checkup->setting.limits));
    terminal_print_json(document);
    json_decref(document);
}

static int64_t allowance_under(const struct setting *setting)
{
    struct play play;
    play_init(&play, &setting->rules, "");
    int64_t allowance = setting->limits.fuel / play.game->pace(play.state).fuel_divisor;
    play_finish(&play);
    return allowance;
}

static bool check(struct checkup *checkup, const struct arguments *arguments, struct error *error)
{
    if (!flags_setting(arguments, &checkup->setting, error) ||
        !bots_add(&checkup->bots, checkup->setting.rules.game, arguments->operands[1], error))
        return false;
    bots_add_house(&checkup->bots, checkup->setting.rules.game);
    if (!play(checkup, arguments, error))
        return false;
    checkup->allowance = allowance_under(&checkup->setting);
    for (size_t match = 0; match < MATCHES; match++)
        examine(checkup, &checkup->results[match].reports[seat_in_match(checkup, match)]);
    weigh_totals(checkup);
    if (arguments_value(arguments, &flag_json))
        print_json(checkup);
    else
        show(checkup);
    return json_array_size(checkup->errors) == 0 ||
           FAIL(error, "%s has errors", checkup->bots.items[0].file);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct checkup checkup = {.errors = json_array(), .warnings = json_array()};
    bool passed = check(&checkup, arguments, error);
    for (size_t match = 0; match < MATCHES; match++)
        result_finish(&checkup.results[match]);
    json_decref(checkup.errors);
    json_decref(checkup.warnings);
    bots_finish(&checkup.bots);
    setting_finish(&checkup.setting);
    return passed;
}

const struct command command_check = {
    .name = "check",
    .operands = "GAME BOT",
    .least = 2,
    .most = 2,
    .summary = "play a few matches, and report errors, slips, fuel and memory",
    .example = "koth check GAME MyBot.lua",
    .flags =
        FLAGS(&flag_seed, &flag_rule, &flag_limit, &flag_jobs, &flag_no_confinement, &flag_json),
    .run = run,
};

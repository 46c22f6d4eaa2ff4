/* koth check */
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/runner.h"
#include "server/cli/terminal.h"
#include "server/documents/checkup.h"

#include <inttypes.h>

enum { MATCHES = 6 };

struct exam {
    struct setting setting;
    struct bots bots; /* the one to check, and then the house's */
    struct seed seeds[MATCHES];
    struct result results[MATCHES];
};

static int seat_in_match(const struct exam *exam, size_t match)
{
    int seats = exam->setting.rules.game->seats;
    return seats > MATCHES ? (int)match * seats / MATCHES : (int)match % seats;
}

/* Its opponent is each house bot in turn, from the last. */
static const struct source *source_in(const struct exam *exam, size_t match, int seat)
{
    size_t house = exam->bots.count - 1;
    size_t index =
        deal_fill(exam->setting.rules.game->seats, seat_in_match(exam, match), seat, 2, house);
    size_t named[] = {0, house - match * house / MATCHES};
    return &exam->bots.items[index < 2 ? named[index] : index - 1].source;
}

static bool play(struct exam *exam, const struct arguments *arguments, struct error *error)
{
    struct local_options workers;
    if (!flags_workers(arguments, 1, &workers, error))
        return false;
    const char *seed = arguments_value(arguments, &flag_seed);
    struct job jobs[MATCHES];
    for (size_t match = 0; match < MATCHES; match++) {
        exam->seeds[match] = seed_numbered(seed ? seed : "check", match);
        jobs[match] = (struct job){&exam->setting, exam->seeds[match].text,
                                   .step_limit = JOB_TO_THE_END, .inspects = true};
        for (int seat = 0; seat < exam->setting.rules.game->seats; seat++)
            jobs[match].sources[seat] = source_in(exam, match, seat);
    }
    struct runner runner;
    runner_init(&runner, workers, arguments->operands[0]);
    bool played = runner_play(&runner, jobs, exam->results, MATCHES, error);
    runner_finish(&runner);
    return played;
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

static void show(const struct checkup *checkup, const char *name, const struct limits *limits)
{
    const struct report *total = &checkup->total;
    if (total->decisions == 0) {
        say("%s could not start.\n\n", name);
    } else {
        say("%s made %" PRId64 " decisions in %d matches; %" PRId64 " raised an error.\n\n", name,
            total->decisions, MATCHES, total->errors);
        struct table table;
        table_init(&table, "|>used|>limit|>");
        show_use(&table, "fuel a decision, mean", report_mean_fuel(total), total->allowance);
        show_use(&table, "fuel a decision, peak (with the bank)", total->fuel_peak,
                 total->allowance + limits->bank);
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

static bool check(struct exam *exam, const struct arguments *arguments, struct error *error)
{
    exam->bots.setting = &exam->setting;
    if (!flags_setting(arguments, &exam->setting, error) ||
        !bots_add(&exam->bots, exam->setting.rules.game, arguments->operands[1], error))
        return false;
    bots_add_house(&exam->bots, exam->setting.rules.game);
    if (!play(exam, arguments, error))
        return false;

    const struct bot *bot = &exam->bots.items[0];
    struct limits limits = setting_limits(&exam->setting);
    struct checkup checkup;
    checkup_init(&checkup, bot->file);
    for (size_t match = 0; match < MATCHES; match++)
        checkup_add(&checkup, &exam->results[match].reports[seat_in_match(exam, match)]);
    checkup_conclude(&checkup);
    if (arguments_value(arguments, &flag_json)) {
        json_t *document = checkup_describe(&checkup, bot->name.text, &limits);
        terminal_print_json(document);
        json_decref(document);
    } else {
        show(&checkup, bot->name.text, &limits);
    }
    bool passed = json_array_size(checkup.errors) == 0 || FAIL(error, "%s has errors", bot->file);
    checkup_finish(&checkup);
    return passed;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct exam exam = {0};
    bool passed = check(&exam, arguments, error);
    for (size_t match = 0; match < MATCHES; match++)
        result_finish(&exam.results[match]);
    bots_finish(&exam.bots);
    setting_finish(&exam.setting);
    return passed;
}

const struct command command_check = {
    .name = "check",
    .operands = "GAME BOT",
    .least = 2,
    .most = 2,
    .summary = "play a few matches, and report errors, slips, fuel and memory",
    .example = "koth check GAME MyBot.lua",
    .flags = FLAGS(&flag_seats, &flag_seed, &flag_rule, &flag_limit, &flag_jobs,
                   &flag_no_confinement, &flag_json),
    .run = run,
};

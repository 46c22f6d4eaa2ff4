/* koth compare */
#include "server/cli/flags.h"
#include "server/cli/tuning/comparison.h"
#include "server/util/json.h"

#include <inttypes.h>

static const struct flag flag_margin = {"margin", "ELO",
                                        "the smallest difference that matters (default: 30)"};
static const struct flag flag_max_seeds = {"max-seeds", "N",
                                           "stop undecided after so many seeds (default: 2000)"};
static const struct flag flag_require_better = {"require-better", NULL,
                                                "fail unless the verdict is \"better\""};

static void show(const struct comparison *comparison, const json_t *document)
{
    const char *new = json_get_text(document, "new");
    const struct sequential *test = &comparison->test;
    comparison_show_estimate(document);
    if (test->verdict == VERDICT_BETTER)
        terminal_print(stdout, STYLE_GOOD, "%s is better.\n", new);
    else if (test->verdict == VERDICT_WORSE)
        terminal_print(stdout, STYLE_BAD, "%s is worse.\n", new);
    else if (test->verdict == VERDICT_SAME)
        terminal_print(stdout, STYLE_BOLD,
                       "About the same: any difference is less than the margin of %" PRId64
                       " Elo.\n",
                       comparison->margin);
    else
        terminal_print(stdout, STYLE_BOLD, "Undecided: raise --max-seeds or --margin.\n");
    comparison_show_problems(document, NEW);
    comparison_show_problems(document, OLD);
}

static bool compare(struct duels *duels, const struct arguments *arguments, struct error *error)
{
    struct comparison comparison = {USUAL_MARGIN, USUAL_MAX_SEEDS};
    if (!arguments_integer(arguments, &flag_margin, 1, 400, &comparison.margin, error) ||
        !arguments_integer(arguments, &flag_max_seeds, 1, INT32_MAX, &comparison.max_seeds,
                           error) ||
        !duels_open(duels, arguments->operands + 1, arguments, error))
        return false;
    json_t *document = comparison_play(&comparison, duels, arguments, error);
    if (!document)
        return false;
    if (arguments_value(arguments, &flag_json))
        terminal_print_json(document);
    else
        show(&comparison, document);
    bool passed = comparison.test.verdict == VERDICT_BETTER ||
                  !arguments_value(arguments, &flag_require_better) ||
                  FAIL(error, "the verdict is \"%s\", and not \"better\"",
                       json_get_text(document, "verdict"));
    json_decref(document);
    return passed;
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct duels duels = {0};
    bool done = compare(&duels, arguments, error);
    duels_finish(&duels);
    return done;
}

const struct command command_compare = {
    .name = "compare",
    .operands = "GAME NEW OLD",
    .least = 3,
    .most = 3,
    .summary = "play until it is clear whether NEW is better than OLD",
    .example = "koth compare GAME MyBot.lua Starter --field house",
    .flags =
        FLAGS(&flag_field, &flag_seats, &flag_margin, &flag_max_seeds, &flag_require_better,
              &flag_seed, &flag_rule, &flag_limit, &flag_jobs, &flag_no_confinement, &flag_json),
    .run = run,
};

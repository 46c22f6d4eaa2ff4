/* koth compare */
#include "engine/ranking/sequential.h"
#include "server/cli/bots.h"
#include "server/cli/flags.h"
#include "server/cli/local/problems.h"
#include "server/cli/show.h"
#include "server/cli/terminal.h"
#include "server/util/json.h"

#include <inttypes.h>
#include <stdlib.h>

static const struct flag flag_field = {
    "field", "BOT|FOLDER|house", "play both against these, and not each other; may be repeated"};
static const struct flag flag_margin = {"margin", "ELO",
                                        "the smallest difference that matters (default: 30)"};
static const struct flag flag_max_seeds = {"max-seeds", "N",
                                           "stop undecided after so many seeds (default: 2000)"};
static const struct flag flag_require_better = {"require-better", NULL,
                                                "fail unless the verdict is \"better\""};

static const char *const verdicts[] = {"undecided", "better", "worse", "same"};

enum { NEW, OLD, FIRST_OPPONENT };
enum { JOBS_A_SEED = 2, SEEDS_AHEAD = 4096 };

struct comparison {
    struct setting setting;
    struct bots bots; /* the two, the field, and then any of the house's that fill seats */
    size_t opponents;
    char *seed;
    int64_t margin, max_seeds;
    struct runner runner;
    struct progress progress;

    /* Seeds are counted in order, whichever finishes first, so --jobs cannot change a verdict. */
    struct pending {
        int jobs_done;
        struct finish finishes[JOBS_A_SEED]; /* of the job's own bot */
        double shares[JOBS_A_SEED];          /* the same, against the bots that it is judged by */
        struct problems problems[FIRST_OPPONENT];
    } * pending;
    struct sequential test;
    struct problems problems[FIRST_OPPONENT];
};

static int seats_of(const struct comparison *comparison)
{
    return comparison->setting.rules.game->seats;
}

static bool read_opponents(struct comparison *comparison, const struct arguments *arguments,
                           struct error *error)
{
    const struct game *game = comparison->setting.rules.game;
    for (const struct given_flag *given = arguments->given;
         given < arguments->given + arguments->given_count; given++) {
        if (given->flag != &flag_field)
            continue;
        if (game->seats == 1)
            return REFUSE(error, USAGE, "a %s bot plays alone, so a field would change nothing",
                          game->name);
        if (!bots_add_many(&comparison->bots, game, given->value, error))
            return false;
    }
    comparison->opponents = comparison->bots.count - FIRST_OPPONENT;
    if (game->seats > 2)
        bots_add_house(&comparison->bots, game);
    return true;
}

static bool prepare(struct comparison *comparison, const struct arguments *arguments,
                    struct error *error)
{
    struct local_options workers;
    struct bots *bots = &comparison->bots;
    if (!flags_setting(arguments, &comparison->setting, error) ||
        !arguments_integer(arguments, &flag_margin, 1, 400, &comparison->margin, error) ||
        !arguments_integer(arguments, &flag_max_seeds, 1, INT32_MAX, &comparison->max_seeds,
                           error) ||
        !flags_workers(arguments, 1, &workers, error) ||
        !bots_add(bots, comparison->setting.rules.game, arguments->operands[1], error) ||
        !bots_add(bots, comparison->setting.rules.game, arguments->operands[2], error) ||
        !read_opponents(comparison, arguments, error))
        return false;
    comparison->seed = flags_seed(arguments);
    comparison->pending = memory_zeroed(SEEDS_AHEAD, sizeof *comparison->pending);
    sequential_init(&comparison->test, (double)comparison->margin, comparison->opponents > 0);
    runner_init(&comparison->runner, workers, arguments->operands[0]);
    if (!bots_try_loading(bots, &comparison->runner, &comparison->setting, comparison->seed, error))
        return false;
    for (const struct bot *bot = bots->items; bot < bots->items + bots->count; bot++)
        if (bot->flaw)
            return REFUSE(error, bot->flaw_code, "%s", bot->flaw);
    return true;
}

/*
 * Job k of a seed is bot k's, and the other version or the field sits after it. Its seat moves on
 * with the seeds, unless the two jobs already cover the seats between them.
 */
static struct occasion occasion_of(const struct comparison *comparison, size_t job)
{
    size_t seed = job / JOBS_A_SEED;
    size_t bot = job % JOBS_A_SEED;
    size_t opponents = comparison->opponents;
    int seats = seats_of(comparison);
    size_t turn = opponents ? seed / opponents : seats > 2 ? seed : 0;
    size_t named = 1 + (opponents ? opponents : 1);
    size_t first_house = FIRST_OPPONENT + opponents;
    struct occasion occasion = {job, seed_numbered(comparison->seed, seed),
                                .seat = (int)(turn % (size_t)seats)};
    for (int seat = 0; seat < seats; seat++) {
        size_t index =
            deal_fill(seats, occasion.seat, seat, named, comparison->bots.count - first_house);
        occasion.bots[seat] =
            &comparison->bots.items[index == 0       ? bot
                                    : index >= named ? first_house + index - named
                                    : opponents ? FIRST_OPPONENT + (seed + index - 1) % opponents
                                                : !bot];
    }
    return occasion;
}

static bool next_job(void *context, struct ticket *ticket)
{
    struct comparison *comparison = context;
    int64_t seed = (int64_t)ticket->number / JOBS_A_SEED;
    if (comparison->test.verdict || seed == comparison->max_seeds ||
        seed == comparison->test.count + SEEDS_AHEAD)
        return false;
    struct occasion occasion = occasion_of(comparison, ticket->number);
    ticket->seed = occasion.seed;
    ticket->task.job = occasion_job(&occasion, &comparison->setting, ticket->seed.text);
    return true;
}

static double points(const struct finish *own, const struct finish *other)
{
    return (finish_compare(own, other) + 1) / 2.0;
}

/* Against the other version, or the field, and never against those that only fill seats. */
static double share_in(const struct comparison *comparison, const struct occasion *occasion,
                       const struct finish finishes[])
{
    const struct bot *fillers = comparison->bots.items + FIRST_OPPONENT + comparison->opponents;
    double sum = 0;
    double count = 0;
    for (int seat = 0; seat < seats_of(comparison); seat++) {
        if (seat != occasion->seat && occasion->bots[seat] < fillers) {
            sum += points(&finishes[occasion->seat], &finishes[seat]);
            count++;
        }
    }
    return count > 0 ? sum / count : 0;
}

static void count_seed(struct comparison *comparison, const struct pending *seed)
{
    double shares[JOBS_A_SEED];
    for (int bot = NEW; bot <= OLD; bot++) {
        shares[bot] = seats_of(comparison) > 1
                          ? seed->shares[bot]
                          : points(&seed->finishes[bot], &seed->finishes[!bot]);
        problems_add(&comparison->problems[bot], seed->problems[bot]);
    }
    double head_to_head = (shares[NEW] + 1 - shares[OLD]) / 2;
    if (comparison->opponents)
        sequential_add(&comparison->test, shares[NEW], shares[OLD]);
    else
        sequential_add(&comparison->test, head_to_head, 1 - head_to_head);
}

static void take_result(void *context, const struct ticket *ticket, struct result *result)
{
    struct comparison *comparison = context;
    struct sequential *test = &comparison->test;
    struct pending *seed = &comparison->pending[ticket->number / JOBS_A_SEED % SEEDS_AHEAD];
    struct occasion occasion = occasion_of(comparison, ticket->number);
    seed->finishes[ticket->number % JOBS_A_SEED] = result->run.finishes[occasion.seat];
    seed->shares[ticket->number % JOBS_A_SEED] =
        share_in(comparison, &occasion, result->run.finishes);
    for (occasion.seat = 0; occasion.seat < seats_of(comparison); occasion.seat++) {
        ptrdiff_t bot = occasion.bots[occasion.seat] - comparison->bots.items;
        if (bot < FIRST_OPPONENT)
            problems_add(&seed->problems[bot], problems_of(&occasion, result));
    }
    seed->jobs_done++;
    while (!test->verdict &&
           (seed = &comparison->pending[test->count % SEEDS_AHEAD])->jobs_done == JOBS_A_SEED) {
        count_seed(comparison, seed);
        *seed = (struct pending){0};
    }
    progress_show(&comparison->progress, "seeds, at most", (uint64_t)test->count,
                  (uint64_t)comparison->max_seeds);
}

static void show(const struct comparison *comparison, const json_t *problems)
{
    struct elo_estimate estimate = sequential_estimate(&comparison->test);
    const char *new = comparison->bots.items[NEW].name.text;
    const char *old = comparison->bots.items[OLD].name.text;
    const struct sequential *test = &comparison->test;
    say("%s against %s, %s: %" PRId64 " seeds from %s\n", new, old,
        comparison->opponents ? "by how each does against the field" : "head to head", test->count,
        comparison->seed);
    say("Elo difference: %+.0f (95%% interval %+.0f to %+.0f)\n", estimate.elo, estimate.low,
        estimate.high);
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
    show_bot_problems(stdout, new, json_array_get(problems, NEW));
    show_bot_problems(stdout, old, json_array_get(problems, OLD));
}

/* Each of the problems' members becomes a list of two. */
static void print_json(const struct comparison *comparison, const json_t *problems)
{
    struct elo_estimate estimate = sequential_estimate(&comparison->test);
    const struct bot *bots = comparison->bots.items;
    json_t *document =
        json_pack("{s:s, s:s, s:s, s:o, s:I, s:s, s:I, s:o, s:o, s:o, s:I}", "game",
                  comparison->setting.rules.game->name, "new", bots[NEW].name.text, "old",
                  bots[OLD].name.text, "seed", json_clean(comparison->seed), "field",
                  (json_int_t)comparison->opponents, "verdict", verdicts[comparison->test.verdict],
                  "seeds", (json_int_t)comparison->test.count, "elo", json_rounded(estimate.elo, 1),
                  "elo_low", json_rounded(estimate.low, 1), "elo_high",
                  json_rounded(estimate.high, 1), "margin", (json_int_t)comparison->margin);
    const char *key;
    json_t *value;
    json_object_foreach (json_array_get(problems, NEW), key, value)
        json_object_set_new(
            document, key,
            json_pack("[O, O]", value, json_object_get(json_array_get(problems, OLD), key)));
    terminal_print_json(document);
    json_decref(document);
}

static bool report(struct comparison *comparison, const struct arguments *arguments,
                   struct error *error)
{
    json_t *problems = problems_describe(comparison->problems, FIRST_OPPONENT, &comparison->runner,
                                         &comparison->setting, arguments, error);
    if (!problems)
        return false;
    (arguments_value(arguments, &flag_json) ? print_json : show)(comparison, problems);
    json_decref(problems);
    return comparison->test.verdict == VERDICT_BETTER ||
           !arguments_value(arguments, &flag_require_better) ||
           FAIL(error, "the verdict is \"%s\", and not \"better\"",
                verdicts[comparison->test.verdict]);
}

static bool run(const struct arguments *arguments, struct error *error)
{
    struct comparison comparison = {.margin = 30, .max_seeds = 2000};
    bool done =
        prepare(&comparison, arguments, error) &&
        runner_run(&comparison.runner, (struct supply){next_job, take_result, &comparison}, error);
    progress_clear(&comparison.progress);
    done = done && report(&comparison, arguments, error);
    runner_finish(&comparison.runner);
    free(comparison.pending);
    free(comparison.seed);
    bots_finish(&comparison.bots);
    setting_finish(&comparison.setting);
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

#include "server/cli/tuning/comparison.h"

#include "server/cli/show.h"
#include "server/util/json.h"

#include <inttypes.h>

static const char *const verdicts[] = {"undecided", "better", "worse", "same"};
static const char *const side_keys[SIDES] = {"new", "old"};

static bool choose(struct judge *judge, int64_t number, const struct bot *sides[SIDES])
{
    const struct comparison *comparison = CONTAINER_OF(judge, struct comparison, judge);
    for (int side = NEW; side < SIDES; side++)
        sides[side] = &comparison->duels->bots.items[side];
    return !comparison->test.verdict && number < comparison->max_seeds;
}

static void count(struct judge *judge, const struct duel *duel)
{
    struct comparison *comparison = CONTAINER_OF(judge, struct comparison, judge);
    if (comparison->test.verdict)
        return;
    for (int side = NEW; side < SIDES; side++)
        problems_add(&comparison->problems[side], duel->problems[side]);
    sequential_add(&comparison->test, duel->shares[NEW], duel->shares[OLD]);
    progress_show(&comparison->duels->progress, "seeds, at most", (uint64_t)comparison->test.count,
                  (uint64_t)comparison->max_seeds);
}

/* Each of the problems' members becomes a list of two. */
static json_t *describe(const struct comparison *comparison, const json_t *problems)
{
    struct elo_estimate estimate = sequential_estimate(&comparison->test);
    const struct duels *duels = comparison->duels;
    const struct bot *bots = duels->bots.items;
    json_t *document =
        json_pack("{s:s, s:s, s:s, s:o, s:I, s:s, s:I, s:o, s:o, s:o, s:I}", "game",
                  duels->setting.rules.game->name, side_keys[NEW], bots[NEW].name.text,
                  side_keys[OLD], bots[OLD].name.text, "seed", json_clean(duels->seed), "field",
                  (json_int_t)duels->field_size, "verdict", verdicts[comparison->test.verdict],
                  "seeds", (json_int_t)comparison->test.count, "elo", json_rounded(estimate.elo, 1),
                  "elo_low", json_rounded(estimate.low, 1), "elo_high",
                  json_rounded(estimate.high, 1), "margin", (json_int_t)comparison->margin);
    const char *key;
    json_t *value;
    json_object_foreach (json_array_get(problems, NEW), key, value)
        json_object_set_new(
            document, key,
            json_pack("[O, O]", value, json_object_get(json_array_get(problems, OLD), key)));
    return document;
}

json_t *comparison_play(struct comparison *comparison, struct duels *duels,
                        const struct arguments *arguments, struct error *error)
{
    comparison->judge = (struct judge){choose, count};
    comparison->duels = duels;
    sequential_init(&comparison->test, (double)comparison->margin, duels->field_size > 0);
    if (!duels_play(duels, duels->seed, &comparison->judge, error))
        return NULL;
    json_t *problems = problems_describe(comparison->problems, SIDES, &duels->runner,
                                         &duels->setting, arguments, error);
    json_t *document = problems ? describe(comparison, problems) : NULL;
    json_decref(problems);
    return document;
}

void comparison_show_estimate(const json_t *document)
{
    say("%s against %s, %s: %" PRId64 " seeds from %s\n", json_get_text(document, side_keys[NEW]),
        json_get_text(document, side_keys[OLD]),
        json_get_integer(document, "field") ? "by how each does against the field" : "head to head",
        json_get_integer(document, "seeds"), json_get_text(document, "seed"));
    say("Elo difference: %+.0f (95%% interval %+.0f to %+.0f)\n", json_get_number(document, "elo"),
        json_get_number(document, "elo_low"), json_get_number(document, "elo_high"));
}

void comparison_show_problems(const json_t *document, int side)
{
    json_t *problems = json_object();
    const char *key;
    json_t *both;
    json_object_foreach ((json_t *)document, key, both)
        json_object_set(problems, key, json_array_get(both, (size_t)side));
    show_bot_problems(stdout, json_get_text(document, side_keys[side]), problems);
    json_decref(problems);
}

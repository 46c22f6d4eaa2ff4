#include "server/cli/tuning/search.h"

#include <stdlib.h>

/* More matches go to more seeds in a step, so that few sources have to travel to workers. */
enum { MOST_STEPS = 500 };

/* Where both sides win, or both lose, the one with the higher score gains so much. */
static const double SCORE_WEIGHT = 0.25;

static int64_t step_of(const struct search *search, int64_t seed)
{
    return seed * search->spsa.steps / search->seeds;
}

static double value_at(const struct constant *constant, double position)
{
    return constant_round(constant,
                          constant->least + position * (constant->most - constant->least));
}

static void make_copy(struct search *search, int64_t step, int side)
{
    const struct constants *constants = search->constants;
    struct source *copy = &search->copies[step % SPSA_LAG][side].source;
    double *values = memory_zeroed(constants->count, sizeof *values);
    for (size_t i = 0; i < constants->count; i++)
        values[i] = value_at(&constants->items[i], spsa_tried(&search->spsa.axes[i], step, side));
    source_finish(copy);
    constants_apply(constants, &search->duels->bots.items[OLD].source, values, copy);
    free(values);
}

static bool choose(struct judge *judge, int64_t number, const struct bot *sides[SIDES])
{
    struct search *search = CONTAINER_OF(judge, struct search, judge);
    int64_t step = step_of(search, number);
    if (number == search->seeds || step == search->spsa.done + SPSA_LAG)
        return false;
    for (int side = NEW; side < SIDES; side++) {
        if (step == search->steps_begun)
            make_copy(search, step, side);
        sides[side] = &search->copies[step % SPSA_LAG][side];
    }
    search->steps_begun = step + 1;
    return true;
}

static void count(struct judge *judge, const struct duel *duel)
{
    struct search *search = CONTAINER_OF(judge, struct search, judge);
    double gain = duel->shares[NEW] - duel->shares[OLD];
    search->gain += gain != 0
                        ? gain
                        : SCORE_WEIGHT * finish_compare(&duel->finishes[NEW], &duel->finishes[OLD]);
    search->seeds_done++;
    progress_show(&search->duels->progress, "tuning", (uint64_t)search->seeds_done * SIDES,
                  (uint64_t)search->seeds * SIDES);
    if (step_of(search, search->seeds_done) == search->spsa.done)
        return;
    spsa_add(&search->spsa, search->gain);
    search->gain = 0;
    if (search->spsa.squares == 0)
        return; /* so far no value has made any difference */
    for (size_t i = 0; i < search->constants->count; i++)
        search->values[i] = value_at(&search->constants->items[i], search->spsa.axes[i].best);
    search->moved(search);
}

bool search_run(struct search *search, struct error *error)
{
    const struct constants *constants = search->constants;
    struct spsa_axis *axes = memory_zeroed(constants->count, sizeof *axes);
    search->values = memory_zeroed(constants->count, sizeof *search->values);
    for (size_t i = 0; i < constants->count; i++) {
        const struct constant *constant = &constants->items[i];
        double range = constant->most - constant->least;
        axes[i].grain = constant->decimals ? 0 : 1 / range;
        axes[i].position = (constant->start - constant->least) / range;
        search->values[i] = constant->start;
    }
    char *seed = string_format("search %s", search->duels->seed);
    spsa_init(&search->spsa, axes, constants->count,
              search->seeds < MOST_STEPS ? search->seeds : MOST_STEPS, seed);
    search->judge = (struct judge){choose, count};
    search->moved(search);
    bool played =
        !search->duels->runner.has_failed && duels_play(search->duels, seed, &search->judge, error);
    free(seed);
    return played;
}

void search_finish(struct search *search)
{
    for (int step = 0; step < SPSA_LAG; step++)
        for (int side = NEW; side < SIDES; side++)
            source_finish(&search->copies[step][side].source);
    free(search->spsa.axes);
    free(search->values);
}

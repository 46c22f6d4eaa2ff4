/* The sequential test's error rates, on simulated matches whose truth is known. */
#include "engine/ranking/sequential.h"
#include "tests/unit/unit.h"

#include <stdio.h>

enum { TRIALS = 2000, MARGIN_ELO = 30 };

/* Two standard errors of a rate of 5% over that many trials. */
static const double SLACK = 0.01;

struct scenario {
    const char *name;
    bool has_opponents;
    int matches_a_seed;
    double draw_rate;
};

static const struct scenario scenarios[] = {
    {"head to head", false, 2, 0.1},
    {"head to head, mostly drawn", false, 2, 0.7},
    {"alone", false, 1, 0},
    {"against a field", true, 1, 0.1},
};

static double play(struct stream *dice, const struct scenario *scenario, double share)
{
    double points = 0;
    for (int i = 0; i < scenario->matches_a_seed; i++) {
        double luck = stream_draw(dice);
        points += luck < share - scenario->draw_rate / 2
                      ? 1
                      : (luck < share + scenario->draw_rate / 2) / 2.0;
    }
    return points / scenario->matches_a_seed;
}

static double share_of(double elo)
{
    return 1 / (1 + exp(-elo * log(10) / 400));
}

struct rates {
    double of[VERDICT_SAME + 1];
    double covered;
};

/* Whatever the case, the interval must hold the truth as often as it says. */
static struct rates simulate(const struct scenario *scenario, double elo)
{
    struct stream dice = dice_from(scenario->name);
    struct rates rates = {0};
    double share = share_of(elo);
    for (int trial = 0; trial < TRIALS; trial++) {
        struct sequential test;
        sequential_init(&test, MARGIN_ELO, scenario->has_opponents);
        while (test.verdict == VERDICT_UNDECIDED) {
            double taken = play(&dice, scenario, share);
            sequential_add(&test, taken,
                           scenario->has_opponents ? play(&dice, scenario, 0.5) : 1 - taken);
        }
        struct elo_estimate estimate = sequential_estimate(&test);
        rates.of[test.verdict] += 1.0 / TRIALS;
        rates.covered += (estimate.low <= elo && elo <= estimate.high) / (double)TRIALS;
    }
    print_message("# %s, %+.0f Elo: better %.3f, worse %.3f, same %.3f, interval right %.3f\n",
                  scenario->name, elo, rates.of[VERDICT_BETTER], rates.of[VERDICT_WORSE],
                  rates.of[VERDICT_SAME], rates.covered);
    assert_true(rates.covered >= 0.95);
    return rates;
}

static void equal_bots_are_called_better_or_worse_at_the_stated_rate(void **state)
{
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        struct rates rates = simulate(&scenarios[i], 0);
        assert_true(rates.of[VERDICT_BETTER] <= SEQUENTIAL_ERROR_RATE + SLACK);
        assert_true(rates.of[VERDICT_WORSE] <= SEQUENTIAL_ERROR_RATE + SLACK);
        assert_true(rates.of[VERDICT_BETTER] >= SEQUENTIAL_ERROR_RATE / 2);
    }
}

static void a_difference_of_the_margin_is_missed_at_the_stated_rate(void **state)
{
    for (size_t i = 0; i < COUNT_OF(scenarios); i++) {
        assert_true(1 - simulate(&scenarios[i], MARGIN_ELO).of[VERDICT_BETTER] <=
                    SEQUENTIAL_ERROR_RATE + SLACK);
        assert_true(1 - simulate(&scenarios[i], -MARGIN_ELO).of[VERDICT_WORSE] <=
                    SEQUENTIAL_ERROR_RATE + SLACK);
    }
}

/* A small difference is overstated when it is noticed, and a large one leaves few seeds. */
static void the_interval_holds_for_small_and_large_differences(void **state)
{
    static const double differences[] = {5, 100, 200};
    for (size_t i = 0; i < COUNT_OF(scenarios); i++)
        for (size_t j = 0; j < COUNT_OF(differences); j++)
            if (share_of(differences[j]) + scenarios[i].draw_rate / 2 <= 1)
                simulate(&scenarios[i], differences[j]);
}

static void three_points_in_four_are_191_elo(void **state)
{
    struct sequential test;
    sequential_init(&test, MARGIN_ELO, false);
    for (int i = 0; i < 4; i++)
        sequential_add(&test, i > 0, i == 0);
    assert_within(sequential_estimate(&test).elo, 400 * log10(3), 1e-6);
}

static void a_clean_sweep_has_a_finite_estimate(void **state)
{
    struct sequential test;
    sequential_init(&test, MARGIN_ELO, false);
    while (test.verdict == VERDICT_UNDECIDED)
        sequential_add(&test, 1, 0);
    struct elo_estimate estimate = sequential_estimate(&test);
    assert_int_equal(test.verdict, VERDICT_BETTER);
    assert_true(estimate.low > 0 && isfinite(estimate.high));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_bots_are_called_better_or_worse_at_the_stated_rate),
        cmocka_unit_test(a_difference_of_the_margin_is_missed_at_the_stated_rate),
        cmocka_unit_test(the_interval_holds_for_small_and_large_differences),
        cmocka_unit_test(three_points_in_four_are_191_elo),
        cmocka_unit_test(a_clean_sweep_has_a_finite_estimate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

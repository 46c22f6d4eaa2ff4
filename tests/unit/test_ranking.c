/* From results to standings: the contest's order, and the ratings. */
#include "engine/ranking/standings.h"
#include "tests/unit/unit.h"

#include <stdio.h>

static const char *const NAMES[] = {"a", "b", "c", "d"};

static void the_published_table_gives_the_published_order(void **state)
{
    static const struct {
        double mean, deviation;
        size_t band;
    } table[] = {
        {13.625, 6.852, 1}, {8.335, 8.155, 2}, {8.415, 8.186, 2}, {5.110, 6.294, 3},
        {5.276, 6.772, 3},  {3.320, 4.423, 4}, {3.118, 4.642, 4}, {3.903, 6.315, 4},
        {1.805, 2.477, 5},  {2.521, 2.921, 5}, {2.622, 3.102, 5}, {2.058, 3.295, 5},
        {2.555, 3.406, 5},  {0.159, 0.228, 6}, {0.236, 0.332, 6}, {0.988, 1.329, 6},
        {0.781, 1.793, 6},
    };
    struct stream dice = dice_from("shuffles");
    for (int shuffle = 0; shuffle < 50; shuffle++) {
        struct standing standings[COUNT_OF(table)] = {0};
        for (size_t i = 0; i < COUNT_OF(table); i++) {
            size_t other = roll(&dice, i + 1);
            standings[i] = standings[other];
            standings[other] = (struct standing){i, "", table[i].mean, table[i].deviation};
        }
        standings_sort(standings, COUNT_OF(table), ORDER_CONTEST);
        for (size_t i = 0; i < COUNT_OF(table); i++) {
            assert_int_equal(standings[i].bot, i);
            assert_int_equal(standings[i].band, table[i].band);
        }
    }
}

static void a_band_reaches_exactly_1_down_and_ties_go_by_mean_then_seniority(void **state)
{
    /* In doubles, 2.2 - 1.2 is a little over 1. */
    struct standing standings[] = {
        {0, "outside", 1.199, 0}, {0, "b", 2, 3, .seniority = 1},
        {0, "top", 2.2, 3},       {0, "a", 2, 3, .seniority = 2},
        {0, "edge", 1.2, 1},
    };
    static const char *const expected[] = {"edge", "top", "b", "a", "outside"};
    static const size_t places[] = {1, 2, 3, 3, 5};
    standings_sort(standings, COUNT_OF(standings), ORDER_CONTEST);
    for (size_t i = 0; i < COUNT_OF(standings); i++) {
        assert_string_equal(standings[i].name, expected[i]);
        assert_int_equal(standings[i].place, places[i]);
    }
}

/* The example of docs/ranking.md. The ratios are a: 3 and 5, b: 1/3 and 2, c: 1/5 and 1/2. */
static struct tally example(size_t count)
{
    struct tally tally;
    tally_init(&tally, count);
    tally_set(&tally, 0, 1, (struct record){8, 2, 0});
    tally_set(&tally, 0, 2, (struct record){9, 1, 0});
    tally_set(&tally, 2, 1, (struct record){2, 5, 3});
    return tally;
}

static struct standing *rank(const struct tally *tally, enum ranking_order order)
{
    struct standing *standings = standings_measure(tally, NULL, 0);
    for (size_t i = 0; i < tally->count; i++)
        standings[i].name = NAMES[i];
    standings_sort(standings, tally->count, order);
    return standings;
}

static void mean_deviation_and_share_follow_from_the_tally(void **state)
{
    static const struct standing expected[] = {
        {.name = "a", .mean = 4, .deviation = 1, .share = 17 / 20.0},
        {.name = "c", .mean = 0.35, .deviation = 0.15, .share = 4.5 / 20},
        {.name = "b", .mean = 7 / 6.0, .deviation = 5 / 6.0, .share = 8.5 / 20},
    };
    struct tally tally = example(3);
    struct standing *standings = rank(&tally, ORDER_CONTEST);
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_string_equal(standings[i].name, expected[i].name);
        assert_close(standings[i].mean, expected[i].mean);
        assert_close(standings[i].deviation, expected[i].deviation);
        assert_close(standings[i].share, expected[i].share);
    }
    free(standings);
    tally_finish(&tally);
}

static void the_order_by_rating_goes_by_strength_alone(void **state)
{
    struct tally tally = example(3);
    struct standing *standings = rank(&tally, ORDER_RATING);
    for (size_t i = 0; i < 3; i++)
        assert_string_equal(standings[i].name, NAMES[i]);
    free(standings);
    tally_finish(&tally);
}

static void an_opponent_never_met_does_not_count(void **state)
{
    struct tally tally = example(4);
    struct standing *standings = rank(&tally, ORDER_CONTEST);
    assert_close(standings[0].mean, 4);
    free(standings);
    tally_finish(&tally);
}

static void a_tally_reads_back_only_at_its_own_size(void **state)
{
    struct tally tally = example(3);
    struct buffer bytes = {0};
    tally_encode(&tally, &bytes);
    for (size_t count = 2; count <= 4; count++) {
        struct tally copy;
        tally_init(&copy, count);
        assert_int_equal(tally_decode(&copy, bytes.data, bytes.size), count == 3);
        if (count == 3)
            assert_memory_equal(copy.records, tally.records, 3 * sizeof(struct record));
        tally_finish(&copy);
    }
    buffer_finish(&bytes);
    tally_finish(&tally);
}

static void odds_of_10_to_1_are_400_points_and_a_draw_is_half_a_win(void **state)
{
    struct tally tally;
    struct rating ratings[2];
    tally_init(&tally, 2);
    tally_set(&tally, 0, 1, (struct record){9500, 500, 1000});
    rating_fit(&tally, NULL, ratings);
    assert_within(ratings[0].elo, 1700, 0.01);
    assert_within(ratings[1].elo, 1300, 0.01);
    /* The log-odds have variance 1 / npq, and each bot is half of them from the mean. */
    assert_within(ratings[0].margin, 1.96 * 400 / log(10) / sqrt(10000 / 11.0) / 2, 0.01);
    tally_finish(&tally);
}

static void unbeaten_and_winless_bots_have_finite_ratings_in_order(void **state)
{
    enum { COUNT = 30 };
    struct tally tally;
    struct rating ratings[COUNT];
    tally_init(&tally, COUNT);
    for (size_t a = 0; a < COUNT; a++)
        for (size_t b = 0; b < a; b++)
            tally_set(&tally, a, b, (struct record){.wins = 200});
    rating_fit(&tally, NULL, ratings);
    for (size_t bot = 0; bot < COUNT; bot++) {
        assert_true(isfinite(ratings[bot].margin) && ratings[bot].margin > 0);
        assert_true(bot == 0 || ratings[bot].elo > ratings[bot - 1].elo);
        assert_within(ratings[bot].elo + ratings[COUNT - 1 - bot].elo, 2 * RATING_MEAN, 0.001);
    }
    tally_finish(&tally);
}

enum { FIELD = 14 };

/* Evenly from 1,110 to 1,890. */
static double true_elo(size_t bot)
{
    return RATING_MEAN + 60 * ((double)bot - (FIELD - 1) / 2.0);
}

/* A draw takes equally from each side's chance to win, which leaves the expected points alone. */
static void simulate(struct stream *dice, int matches, double draws, struct rating ratings[])
{
    struct tally tally;
    tally_init(&tally, FIELD);
    for (size_t a = 0; a < FIELD; a++) {
        for (size_t b = 0; b < a; b++) {
            double points = 1 / (1 + pow(10, (true_elo(b) - true_elo(a)) / 400));
            double level = draws * fmin(points, 1 - points);
            struct record record = {0};
            for (int match = 0; match < matches; match++) {
                double luck = stream_draw(dice);
                record_count(&record, (luck < points - level) - (luck >= points + level));
            }
            tally_set(&tally, a, b, record);
        }
    }
    rating_fit(&tally, NULL, ratings);
    tally_finish(&tally);
}

static void the_fit_recovers_simulated_strengths(void **state)
{
    struct stream dice = dice_from("strengths");
    struct rating ratings[FIELD];
    simulate(&dice, 5000, 0, ratings); /* for a standard error of about 2 */
    for (size_t bot = 0; bot < FIELD; bot++)
        assert_within(ratings[bot].elo, true_elo(bot), 8);
}

static double coverage(double draws)
{
    enum { TOURNAMENTS = 500 };
    struct stream dice = dice_from("coverage");
    int covered = 0;
    for (int i = 0; i < TOURNAMENTS; i++) {
        struct rating ratings[FIELD];
        simulate(&dice, 20, draws, ratings);
        for (size_t bot = 0; bot < FIELD; bot++)
            covered += fabs(ratings[bot].elo - true_elo(bot)) <= ratings[bot].margin;
    }
    double share = (double)covered / (TOURNAMENTS * FIELD);
    printf("# coverage %.4f, with %.0f%% draws between equals\n", share, 100 * draws);
    return share;
}

static void the_interval_holds_the_true_strength_95_times_in_100(void **state)
{
    assert_within(coverage(0), 0.95, 0.01);
}

static void draws_make_the_interval_cautious(void **state)
{
    assert_true(coverage(0.2) > 0.95);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_table_gives_the_published_order),
        cmocka_unit_test(a_band_reaches_exactly_1_down_and_ties_go_by_mean_then_seniority),
        cmocka_unit_test(mean_deviation_and_share_follow_from_the_tally),
        cmocka_unit_test(the_order_by_rating_goes_by_strength_alone),
        cmocka_unit_test(an_opponent_never_met_does_not_count),
        cmocka_unit_test(a_tally_reads_back_only_at_its_own_size),
        cmocka_unit_test(odds_of_10_to_1_are_400_points_and_a_draw_is_half_a_win),
        cmocka_unit_test(unbeaten_and_winless_bots_have_finite_ratings_in_order),
        cmocka_unit_test(the_fit_recovers_simulated_strengths),
        cmocka_unit_test(the_interval_holds_the_true_strength_95_times_in_100),
        cmocka_unit_test(draws_make_the_interval_cautious),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

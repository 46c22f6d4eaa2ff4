/* The ranges of ranks, against simulated fields whose true order is known. */
#include "engine/ranking/leaderboard.h"
#include "tests/unit/unit.h"

#include <stdio.h>
#include <time.h>

enum { MOST_BOTS = 300 };

static const struct game duel = {.name = "duel", .seats = 2};
static const struct game solo = {.name = "solo", .seats = 1};

/* Strengths are in log-odds. With one seat, a run scores the strength and some luck. */
struct world {
    const char *name;
    const struct game *game;
    size_t count;
    uint32_t games;
    double spread;          /* of the strengths */
    double quirks;          /* how far each pair departs from what its strengths say */
    double draws;           /* between equals */
    uint32_t distinct_legs; /* after which the same runs come again, or 0 */
};

struct field {
    const struct world *world;
    struct source sources[MOST_BOTS];
    struct entrant entrants[MOST_BOTS];
    double strengths[MOST_BOTS];
    double shares[MOST_BOTS][MOST_BOTS];
    struct round_robin robin;
};

static double normal(struct stream *dice)
{
    double radius = sqrt(-2 * log(1 - stream_draw(dice)));
    return radius * cos(2 * M_PI * stream_draw(dice));
}

/* The difference of two of these is logistic, so shares are the same with one seat as with two. */
static double gumbel(struct stream *dice)
{
    return -log(-log(stream_between(dice, 1e-12, 1)));
}

static double chance_of_a_draw(const struct field *field, double share)
{
    return 2 * field->world->draws * fmin(share, 1 - share);
}

static struct run play(const struct field *field, const struct fixture *fixture,
                       struct stream *dice)
{
    struct run run = {0};
    uint64_t hash = stream_bits(dice);
    memcpy(&run.hash, &hash, sizeof hash);
    if (field->world->game == &solo) {
        double points = field->strengths[fixture->players[0]] + gumbel(dice);
        run.finishes[0].score.points = (int64_t)(1e6 * points);
        return run;
    }
    double share = field->shares[fixture->players[0]][fixture->players[1]];
    double level = chance_of_a_draw(field, share) / 2;
    double luck = stream_draw(dice);
    run.finishes[0].score.points = (luck < share - level) - (luck >= share + level);
    return run;
}

static void play_tournament(struct field *field, struct stream *dice)
{
    const struct world *world = field->world;
    struct round_robin *robin = &field->robin;
    round_robin_init(robin, &(struct plan){world->game, world->games},
                     (struct field_of_play){field->entrants, world->count, .focus = NO_FOCUS});
    uint32_t distinct = world->distinct_legs ? world->distinct_legs : robin->legs;
    struct fixture fixture;
    for (uint64_t index = 0; round_robin_next_seating(robin, &index, &fixture);) {
        for (uint32_t first = 0; first < distinct; first++) {
            struct run run = play(field, &fixture, dice);
            for (fixture.leg = first; fixture.leg < robin->legs; fixture.leg += distinct)
                round_robin_settle(robin, &fixture, &run);
        }
    }
}

static struct field *field_create(const struct world *world, struct stream *dice)
{
    struct field *field = memory_zeroed(1, sizeof *field);
    field->world = world;
    for (size_t a = 0; a < world->count; a++) {
        uint64_t hash = stream_bits(dice);
        memcpy(&field->sources[a].hash, &hash, sizeof hash);
        field->entrants[a] =
            (struct entrant){.source = &field->sources[a], .seniority = (int64_t)a};
        field->strengths[a] = world->spread * normal(dice);
        for (size_t b = 0; b < a; b++) {
            double lead = field->strengths[a] - field->strengths[b] + world->quirks * normal(dice);
            field->shares[a][b] = 1 / (1 + exp(-lead));
            field->shares[b][a] = 1 - field->shares[a][b];
        }
    }
    play_tournament(field, dice);
    return field;
}

static void field_destroy(struct field *field)
{
    round_robin_finish(&field->robin);
    free(field);
}

/* The table that would come of every pair's getting just the record that it can expect. */
static void find_true_ranks(const struct field *field, enum ranking_order order, size_t ranks[])
{
    size_t count = field->world->count;
    double matches = 2.0 * field->world->games;
    struct standing table[MOST_BOTS];
    for (size_t a = 0; a < count; a++) {
        struct ratio_sums sums = {.opponents = (int)count - 1};
        for (size_t b = 0; b < count; b++) {
            double share = field->shares[a][b];
            double level = chance_of_a_draw(field, share) / 2;
            double ratio = (matches * (share - level) + 1) / (matches * (1 - share - level) + 1);
            sums.ratios += a == b ? 0 : ratio;
            sums.squares += a == b ? 0 : ratio * ratio;
            sums.shares += share;
        }
        table[a] = standing_of_sums(a, "", &sums);
    }
    standings_sort(table, count, order);
    for (size_t i = 0; i < count; i++)
        ranks[table[i].bot] = i + 1;
}

/* Prints the share of ranges that held the true rank, and their mean width. Returns the share. */
static double measure_coverage(const struct world *world, enum ranking_order order, int fields)
{
    struct stream dice = dice_from(world->name);
    double held = 0;
    double width = 0;
    for (int i = 0; i < fields; i++) {
        struct field *field = field_create(world, &dice);
        struct standing *table = leaderboard_rank(&field->robin, order, true);
        size_t truth[MOST_BOTS];
        find_true_ranks(field, order, truth);
        for (size_t rank = 1; rank <= world->count; rank++) {
            const struct standing *row = &table[rank - 1];
            assert_true(row->rank_low >= 1 && row->rank_high <= world->count);
            assert_in_range(rank, row->rank_low, row->rank_high);
            held += row->rank_low <= truth[row->bot] && truth[row->bot] <= row->rank_high;
            width += (double)(row->rank_high - row->rank_low + 1);
        }
        free(table);
        field_destroy(field);
    }
    double rows = fields * (double)world->count;
    printf("# %s, by %s: %.1f%%, %.1f\n", world->name, order == ORDER_RATING ? "rating" : "bands",
           100 * held / rows, width / rows);
    return held / rows;
}

/* KOTH_FIELDS sets how many fields of each kind are simulated. */
static void the_range_holds_the_true_rank_about_95_times_in_100(void **state)
{
    static const struct world worlds[] = {
        {"35 bots, 5 games", &duel, 35, 5, 1.5},
        {"14 bots, 1 game", &duel, 14, 1, 1.5},
        {"14 bots, 50 games", &duel, 14, 50, 1.5},
        {"20 close bots with draws", &duel, 20, 10, 0.5, 0.5, 0.3},
        {"20 bots in circles", &duel, 20, 10, 2, 2, 0.1},
        {"20 bots with one seat", &solo, 20, 10, 1.5},
        {"the same, with 4 runs repeated", &solo, 20, 10, 1.5, .distinct_legs = 4},
    };
    const char *wanted = getenv("KOTH_FIELDS");
    int fields = wanted ? (int)strtol(wanted, NULL, 10) : 15;
    for (enum ranking_order order = ORDER_CONTEST; order <= ORDER_RATING; order++) {
        size_t count = COUNT_OF(worlds);
        double sum = 0;
        for (size_t i = 0; i < count; i++) {
            double coverage = measure_coverage(&worlds[i], order, fields);
            assert_true(coverage > 0.88);
            sum += coverage;
        }
        double mean = sum / (double)count;
        assert_true(mean > 0.935 && mean < 0.99);
    }
}

static void repeating_runs_narrows_nothing(void **state)
{
    double margins[2] = {0};
    for (int i = 0; i < 2; i++) {
        struct world world = {"repeats", &solo, 10, i ? 100 : 2, 0.3, .distinct_legs = 4};
        struct stream dice = dice_from("repeats");
        struct field *field = field_create(&world, &dice);
        struct standing *table = leaderboard_rank(&field->robin, ORDER_RATING, true);
        assert_int_equal(table[4].independent, 9 * 4);
        assert_true(table[4].rank_high - table[4].rank_low >= 5);
        margins[i] = table[4].rating.margin;
        free(table);
        field_destroy(field);
    }
    assert_within(margins[1] / margins[0], 1, 0.02);
}

static void with_one_seat_a_ratings_interval_allows_for_each_run_counting_many_times(void **state)
{
    static const struct world world = {"", &solo, 20, 10, 0.5};
    struct stream dice = dice_from("intervals");
    int held = 0;
    for (int i = 0; i < 100; i++) {
        struct field *field = field_create(&world, &dice);
        struct standing *table = leaderboard_rank(&field->robin, ORDER_RATING, false);
        double mean = 0;
        for (size_t bot = 0; bot < world.count; bot++)
            mean += field->strengths[bot] / (double)world.count;
        for (const struct standing *row = table; row < table + world.count; row++) {
            double truth = RATING_MEAN + RATING_ELO_PER_LOGIT * (field->strengths[row->bot] - mean);
            held += fabs(row->rating.elo - truth) <= row->rating.margin;
        }
        free(table);
        field_destroy(field);
    }
    printf("# ratings with one seat: %.1f%%\n", held / 20.0);
    assert_within(held / 2000.0, 0.95, 0.02);
}

/* It prints the time, for docs/ranking.md. */
static void a_field_of_300_gets_the_same_ranges_each_time(void **state)
{
    static const struct world world = {"", &duel, MOST_BOTS, 10, 1.5};
    struct stream dice = dice_from("large");
    struct field *field = field_create(&world, &dice);
    clock_t start = clock();
    struct standing *first = leaderboard_rank(&field->robin, ORDER_CONTEST, true);
    printf("# 300 bots: %.2f s\n", (double)(clock() - start) / CLOCKS_PER_SEC);
    struct standing *second = leaderboard_rank(&field->robin, ORDER_CONTEST, true);
    for (size_t i = 0; i < world.count; i++)
        assert_true(first[i].rank_low == second[i].rank_low &&
                    first[i].rank_high == second[i].rank_high);
    free(first);
    free(second);
    field_destroy(field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_range_holds_the_true_rank_about_95_times_in_100),
        cmocka_unit_test(repeating_runs_narrows_nothing),
        cmocka_unit_test(with_one_seat_a_ratings_interval_allows_for_each_run_counting_many_times),
        cmocka_unit_test(a_field_of_300_gets_the_same_ranges_each_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

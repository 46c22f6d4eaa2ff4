/* The ranks and ranges of a deal, against simulated fields whose true order is known. */
#include "engine/ranking/leaderboard.h"
#include "tests/unit/unit.h"

#include <stdio.h>

enum { MOST_BOTS = 300 };

/* A bot scores its strength, in log-odds, and some luck. */
struct world {
    const char *name;
    size_t count;
    int seats;
    uint32_t games, sample;
    double spread; /* of the strengths */
    enum {
        GUMBEL, /* which makes the ratings' model true */
        MOODY,  /* normal, and each bot has its own deviation */
        COARSE, /* the same, rounded, so that there are many draws */
        QUIRKY, /* with two seats: each pair departs from what its strengths say */
    } luck;
    double first_seat; /* is worth so much */
};

struct field {
    const struct world *world;
    struct game game;
    struct source sources[MOST_BOTS];
    struct entrant entrants[MOST_BOTS];
    double strengths[MOST_BOTS], moods[MOST_BOTS];
    double quirks[MOST_BOTS][MOST_BOTS];
    struct round_robin robin;
};

static double normal(struct stream *dice)
{
    double radius = sqrt(-2 * log(1 - stream_draw(dice)));
    return radius * cos(2 * M_PI * stream_draw(dice));
}

static double score(const struct field *field, const uint32_t seated[], int seat,
                    struct stream *dice)
{
    const struct world *world = field->world;
    uint32_t bot = seated[seat];
    double mean = field->strengths[bot] + (seat == 0 ? world->first_seat : 0);
    if (world->luck == QUIRKY)
        mean += field->quirks[bot][seated[!seat]];
    if (world->luck == GUMBEL || world->luck == QUIRKY)
        return mean - log(-log(stream_between(dice, 1e-12, 1)));
    double points = mean + field->moods[bot] * normal(dice);
    return world->luck == COARSE ? round(points + stream_draw(dice) - 0.5) : points;
}

static void play_tournament(struct field *field, struct stream *dice)
{
    const struct world *world = field->world;
    struct round_robin *robin = &field->robin;
    struct plan plan = {&field->game, world->games, world->sample, stream_bits(dice)};
    round_robin_init(robin, &plan,
                     (struct field_of_play){field->entrants, world->count, 0, NO_FOCUS});
    round_robin_keep_points(robin);
    struct run run = {0};
    for (struct fixture table; round_robin_next(robin, &table);) {
        uint64_t hash = stream_bits(dice);
        memcpy(&run.hash, &hash, sizeof hash);
        for (int seat = 0; seat < world->seats; seat++)
            run.finishes[seat].score.points =
                (int64_t)(1e6 * score(field, round_robin_seated(robin, &table), seat, dice));
        round_robin_settle(robin, &table, &run);
    }
}

static struct field *field_create(const struct world *world, struct stream *dice)
{
    struct field *field = memory_zeroed(1, sizeof *field);
    field->world = world;
    field->game = (struct game){.name = "table", .seats = world->seats};
    for (size_t a = 0; a < world->count; a++) {
        uint64_t hash = stream_bits(dice);
        memcpy(&field->sources[a].hash, &hash, sizeof hash);
        field->entrants[a] = (struct entrant){.source = &field->sources[a], .bot = (int64_t)a + 1};
        field->strengths[a] = world->spread * normal(dice);
        field->moods[a] = stream_between(dice, 0.5, 2.5);
        for (size_t b = 0; b < world->count && world->luck == QUIRKY; b++)
            field->quirks[a][b] = normal(dice);
    }
    play_tournament(field, dice);
    return field;
}

static void field_destroy(struct field *field)
{
    round_robin_finish(&field->robin);
    free(field);
}

static double true_share(const struct field *field, size_t a, size_t b)
{
    const struct world *world = field->world;
    double lead =
        field->strengths[a] - field->strengths[b] + field->quirks[a][b] - field->quirks[b][a];
    if (world->luck == GUMBEL || world->luck == QUIRKY)
        return 1 / (1 + exp(-lead));
    return erfc(-lead / hypot(field->moods[a], field->moods[b]) / M_SQRT2) / 2;
}

/* By what endless games would give. */
static void find_true_ranks(const struct field *field, enum ranking_order order, size_t ranks[])
{
    size_t count = field->world->count;
    double matches = 2.0 * field->world->games;
    struct standing table[MOST_BOTS];
    for (size_t a = 0; a < count; a++) {
        struct ratio_sums sums = {.opponents = (int)count - 1};
        double points = field->strengths[a];
        for (size_t b = 0; b < count; b++) {
            double share = true_share(field, a, b);
            double ratio = a == b ? 0 : (matches * share + 1) / (matches * (1 - share) + 1);
            sums = (struct ratio_sums){sums.opponents, sums.ratios + ratio,
                                       sums.squares + ratio * ratio, sums.shares + share};
            points += a == b ? 0 : field->quirks[a][b] / (double)(count - 1);
        }
        table[a] = standing_of_sums(a, "", &sums);
        table[a].points = (struct points){points, .is_ranked = true};
    }
    standings_sort(table, count, order);
    for (size_t i = 0; i < count; i++)
        ranks[table[i].bot] = i + 1;
}

/* Means over all the bots. */
struct accuracy {
    double held, width; /* of the ranges */
    double error;       /* in places */
};

static struct accuracy measure(const struct world *world, enum ranking_order order, int fields)
{
    static const char *const orders[] = {"bands", "rating", "points"};
    struct stream dice = dice_from(world->name);
    struct accuracy sum = {0};
    for (int i = 0; i < fields; i++) {
        struct field *field = field_create(world, &dice);
        struct standing *table = leaderboard_rank(&field->robin, order, true);
        size_t truth[MOST_BOTS];
        find_true_ranks(field, order, truth);
        for (size_t rank = 1; rank <= world->count; rank++) {
            const struct standing *row = &table[rank - 1];
            assert_in_range(rank, row->rank_low, row->rank_high);
            sum.held += row->rank_low <= truth[row->bot] && truth[row->bot] <= row->rank_high;
            sum.width += (double)(row->rank_high - row->rank_low + 1);
            sum.error += fabs((double)rank - (double)truth[row->bot]);
        }
        free(table);
        field_destroy(field);
    }
    double rows = fields * (double)world->count;
    printf("# %s, by %s: %.1f%%, %.1f wide, %.2f off\n", world->name, orders[order],
           100 * sum.held / rows, sum.width / rows, sum.error / rows);
    return (struct accuracy){sum.held / rows, sum.width / rows, sum.error / rows};
}

/* KOTH_FIELDS sets how many fields of each kind are simulated. */
static int count_fields(void)
{
    const char *wanted = getenv("KOTH_FIELDS");
    return wanted ? (int)strtol(wanted, NULL, 10) : 12;
}

static void the_range_holds_the_true_rank_about_95_times_in_100(void **state)
{
    static const struct world worlds[] = {
        {"20 bots at 4 seats", 20, 4, 5, 0, 1.5},
        {"30 close, moody bots at 4 seats", 30, 4, 5, 0, 0.3, MOODY},
        {"24 bots at 4 seats, with draws", 24, 4, 2, 0, 1, COARSE},
        {"20 bots, all at one table", 20, 20, 10, 0, 1.5},
        {"40 close, moody bots, all at one table", 40, 40, 10, 0, 0.4, MOODY},
        {"16 bots, all at one table, with draws", 16, 16, 5, 0, 1, COARSE},
        {"60 bots, a sample of 30 duels", 60, 2, 10, 30, 1.5},
        {"40 bots in circles, a sample of 60 duels", 40, 2, 10, 60, 1, QUIRKY},
        {"50 moody bots at 6 seats, a sample of 10", 50, 6, 10, 10, 1, MOODY},
    };
    for (enum ranking_order order = ORDER_CONTEST; order < ORDER_COUNT; order++) {
        double sum = 0;
        double count = 0;
        for (const struct world *world = worlds; world < worlds + COUNT_OF(worlds); world++) {
            if (order == ORDER_CONTEST && world->sample)
                continue;
            double held = measure(world, order, count_fields()).held;
            assert_true(held > 0.85);
            sum += held;
            count++;
        }
        assert_true(sum / count > 0.92 && sum / count < 0.98);
    }
}

/* The spread is 300 Elo, and a whole round robin has 1,180 matches for each. */
static void a_tenth_of_the_matches_rank_60_bots_within_about_two_places(void **state)
{
    static const struct world tenth = {"a tenth", 60, 2, 10, 118, 300 / RATING_ELO_PER_LOGIT};
    static const struct world whole = {"all", 60, 2, 10, 0, 300 / RATING_ELO_PER_LOGIT};
    double error = measure(&tenth, ORDER_RATING, 5 * count_fields()).error;
    assert_true(error <= 2.3);
    assert_true(measure(&whole, ORDER_RATING, count_fields() / 4).error < error / 2);
}

/* The first seat always wins, and is the only thing that counts. */
static void a_game_that_favours_a_seat_favours_no_bot(void **state)
{
    enum { FIELDS = 300, BOTS = 7 };
    static const struct world world = {"", BOTS, 4, 1, .first_seat = 100};
    struct stream dice = dice_from("seat");
    double shares[BOTS] = {0};
    for (int i = 0; i < FIELDS; i++) {
        struct field *field = field_create(&world, &dice);
        struct standing *table = leaderboard_rank(&field->robin, ORDER_POINTS, false);
        for (const struct standing *row = table; row < table + BOTS; row++) {
            shares[row->bot] += row->share / FIELDS;
            assert_within(row->points.mean / 1e6, 25, 10); /* it was first once in four */
        }
        free(table);
        field_destroy(field);
    }
    for (int bot = 0; bot < BOTS; bot++)
        assert_within(shares[bot], 0.5, 0.025);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_range_holds_the_true_rank_about_95_times_in_100),
        cmocka_unit_test(a_tenth_of_the_matches_rank_60_bots_within_about_two_places),
        cmocka_unit_test(a_game_that_favours_a_seat_favours_no_bot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

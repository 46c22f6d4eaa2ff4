/* Placing a newcomer, in simulated fields whose whole round robin is known. */
#include "engine/ranking/ladder.h"
#include "engine/ranking/matchmaker.h"
#include "tests/unit/unit.h"

#include <stdio.h>

enum { GAMES = 10, MATCHES = 2 * GAMES, NEWCOMER = 0, TOURNAMENT = 1 };

static const struct game duel = {.name = "duel", .seats = 2};

/* Strengths and quirks are deviations, in log-odds. A quirk is what is peculiar to one pair. */
struct world {
    const char *name;
    size_t count;
    double strengths, quirks, draws;
    enum ranking_order order;
};

struct field {
    size_t count;
    enum ranking_order order;
    struct entrant *entrants;
    struct source *sources;
    struct tally tally;       /* the whole round robin */
    int (*results)[MATCHES];  /* the newcomer's, against each entrant */
    struct ladder ladder;     /* knows the others */
    struct round_robin robin; /* the newcomer's matches */
    struct matchmaker matchmaker;
    struct debut debut;
};

static double normal(struct stream *dice)
{
    return sqrt(-2 * log(1 - stream_draw(dice))) * cos(2 * M_PI * stream_draw(dice));
}

static void play_everything(struct field *field, const struct world *world, struct stream *dice)
{
    double *strengths = memory_zeroed(field->count, sizeof *strengths);
    for (size_t a = 0; a < field->count; a++) {
        strengths[a] = world->strengths * normal(dice);
        for (size_t b = 0; b < a; b++) {
            double chance =
                1 / (1 + exp(strengths[a] - strengths[b] + world->quirks * normal(dice)));
            struct record record = {0};
            for (int match = 0; match < MATCHES; match++) {
                int order = stream_draw(dice) < chance ? 1 : -1;
                order *= stream_draw(dice) >= world->draws * 4 * chance * (1 - chance);
                record_count(&record, order);
                if (b == NEWCOMER)
                    field->results[a][match] = order;
            }
            tally_set(&field->tally, b, a, record);
        }
    }
    free(strengths);
}

/* A tournament of the entrants from `first` on. */
static void add_tournament(struct field *field, int64_t event, size_t first)
{
    struct tally tally;
    tally_init(&tally, field->count - first);
    for (size_t a = 0; a < tally.count; a++)
        for (size_t b = 0; b < a; b++)
            tally_set(&tally, a, b, tally_get(&field->tally, first + a, first + b));
    struct rating *ratings = memory_zeroed(tally.count, sizeof *ratings);
    double *elos = memory_zeroed(tally.count, sizeof *elos);
    rating_fit(&tally, NULL, ratings);
    for (size_t a = 0; a < tally.count; a++)
        elos[a] = ratings[a].elo;
    ladder_add_tournament(&field->ladder, event, field->entrants + first, &tally, elos, 0);
    free(elos);
    free(ratings);
    tally_finish(&tally);
}

static void field_init(struct field *field, const struct world *world, struct stream *dice)
{
    size_t count = world->count;
    *field = (struct field){
        .count = count,
        .order = world->order,
        .entrants = memory_zeroed(count, sizeof(struct entrant)),
        .sources = memory_zeroed(count, sizeof(struct source)),
        .results = memory_zeroed(count, sizeof *field->results),
        .debut = {memory_zeroed(count, sizeof(struct rival)), count, NEWCOMER, MATCHES,
                  world->order},
    };
    for (size_t i = 0; i < count; i++) {
        struct entrant *entrant = &field->entrants[i];
        snprintf(entrant->name, sizeof entrant->name, "%zu-%zu", roll(dice, 1000), i);
        source_init(&field->sources[i], entrant->name, strlen(entrant->name));
        entrant->source = &field->sources[i];
        entrant->bot = (int64_t)i + 1;
        field->debut.rivals[i].name = entrant->name;
    }
    tally_init(&field->tally, count);
    play_everything(field, world, dice);
    add_tournament(field, TOURNAMENT, NEWCOMER + 1);
    round_robin_init(&field->robin, &(struct plan){&duel, GAMES},
                     (struct field_of_play){field->entrants, count, .focus = NEWCOMER});
    matchmaker_init(&field->matchmaker, &field->robin);
    for (size_t i = 0; i < count; i++)
        field->robin.players[i].cost = (struct cost){0.001 * (1 + 4 * stream_draw(dice)), 1};
}

static void field_finish(struct field *field)
{
    for (size_t i = 0; i < field->count; i++)
        source_finish(&field->sources[i]);
    matchmaker_finish(&field->matchmaker);
    round_robin_finish(&field->robin);
    ladder_finish(&field->ladder);
    tally_finish(&field->tally);
    free(field->debut.rivals);
    free(field->results);
    free(field->sources);
    free(field->entrants);
}

/* Returns the opponent, or NEWCOMER if no match is left that takes at most `longest`. */
static size_t play_one(struct field *field, double longest)
{
    struct fixture fixture;
    if (!matchmaker_choose(&field->matchmaker, longest, &fixture))
        return NEWCOMER;
    round_robin_hand_out(&field->robin, &fixture);
    int seat = fixture.players[0] != NEWCOMER;
    size_t opponent = fixture.players[!seat];
    struct run run = {0};
    run.finishes[seat].score.points = field->results[opponent][2 * fixture.leg + (size_t)seat];
    round_robin_settle(&field->robin, &fixture, &run);
    return opponent;
}

static struct estimate place(struct field *field)
{
    for (size_t i = NEWCOMER + 1; i < field->count; i++)
        field->debut.rivals[i].record = round_robin_record(&field->robin, NEWCOMER, i);
    ladder_describe(&field->ladder, field->entrants, &field->debut);
    struct estimate estimate = estimate_place(&field->debut);
    for (size_t i = 0; i < field->count; i++)
        matchmaker_expect(&field->matchmaker, i,
                          rating_share(estimate.likely_rating, field->debut.rivals[i].rating));
    return estimate;
}

static struct standing true_standing(const struct field *field, size_t *rank)
{
    struct standing *standings = standings_measure(&field->tally, NULL, 0);
    for (size_t i = 0; i < field->count; i++)
        standings[i].name = field->entrants[i].name;
    standings_sort(standings, field->count, field->order);
    for (*rank = 1; standings[*rank - 1].bot != NEWCOMER;)
        ++*rank;
    struct standing standing = standings[*rank - 1];
    free(standings);
    return standing;
}

static const struct world worlds[] = {
    {"ratings tell all", 20, 1.5, 0, 0, ORDER_CONTEST},
    {"close, with draws", 20, 0.5, 0.5, 0.3, ORDER_CONTEST},
    {"lopsided circles", 20, 3, 3, 0.1, ORDER_CONTEST},
    {"a class", 60, 2, 1, 0.1, ORDER_CONTEST},
    {"by rating", 20, 2, 1.5, 0.1, ORDER_RATING},
};

/* KOTH_FIELDS sets how many fields of each kind are simulated. */
static void the_range_holds_the_full_rank_nine_times_in_ten_and_closes_in(void **state)
{
    static const uint64_t stages[] = {1, 5, 20, 80, 250};
    const char *wanted = getenv("KOTH_FIELDS");
    long fields = wanted ? strtol(wanted, NULL, 10) : 40;
    for (const struct world *world = worlds; world < worlds + COUNT_OF(worlds); world++) {
        struct stream dice = dice_from(world->name);
        double held[COUNT_OF(stages)] = {0};
        double widths[COUNT_OF(stages)] = {0};
        for (long trial = 0; trial < fields; trial++) {
            struct field field;
            size_t rank;
            field_init(&field, world, &dice);
            true_standing(&field, &rank);
            for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
                while (field.robin.done < stages[stage])
                    play_one(&field, INFINITY);
                struct estimate estimate = place(&field);
                assert_true(estimate.is_partial);
                assert_in_range(estimate.rank, estimate.rank_low, estimate.rank_high);
                held[stage] += estimate.rank_low <= rank && rank <= estimate.rank_high;
                widths[stage] += (double)(estimate.rank_high - estimate.rank_low);
            }
            field_finish(&field);
        }
        double all = 0;
        print_message("%-18s", world->name);
        for (size_t stage = 0; stage < COUNT_OF(stages); stage++) {
            print_message(" %3d: %5.1f%% in %4.1f", (int)stages[stage],
                          100 * held[stage] / (double)fields, 1 + widths[stage] / (double)fields);
            all += held[stage];
        }
        print_message("\n");
        size_t estimates = (size_t)fields * COUNT_OF(stages);
        assert_true(all >= 0.9 * (double)estimates);
        for (size_t stage = 1; stage < COUNT_OF(stages); stage++)
            assert_true(widths[stage] < widths[stage - 1]);
    }
}

static void assert_placed_as_in_a_tournament(struct field *field)
{
    while (play_one(field, INFINITY) != NEWCOMER)
        continue;
    assert_int_equal(field->robin.done, field->robin.total);
    size_t rank;
    struct standing standing = true_standing(field, &rank);
    struct estimate estimate = place(field);
    assert_false(estimate.is_partial);
    assert_int_equal(estimate.rank_low, rank);
    assert_int_equal(estimate.rank_high, rank);
    assert_int_equal(estimate.standing.band, standing.band);
    assert_close(estimate.standing.mean, standing.mean);
    assert_within(estimate.standing.deviation, standing.deviation, 1e-6);
    assert_close(estimate.standing.share, standing.share);
    assert_within(estimate.standing.rating.elo, standing.rating.elo, standing.rating.margin);
    assert_int_equal(field->debut.rivals[NEWCOMER].place, rank - 1);
}

static void after_the_whole_field_the_rank_is_the_tournaments(void **state)
{
    struct stream dice = dice_from("whole");
    for (size_t trial = 0; trial < 50; trial++) {
        struct field field;
        field_init(&field, &worlds[trial % COUNT_OF(worlds)], &dice);
        assert_placed_as_in_a_tournament(&field);
        field_finish(&field);
    }
}

/* Puts a bot on the ladder that beat everybody. */
static void add_sweeper(struct field *field, int64_t event, int64_t bot)
{
    int64_t own = field->entrants[NEWCOMER].bot;
    field->entrants[NEWCOMER].bot = bot;
    for (size_t i = NEWCOMER + 1; i < field->count; i++)
        field->debut.rivals[i].record = (struct record){.wins = (uint32_t)(i % 3 ? MATCHES : 1)};
    ladder_add_newcomer(&field->ladder, event, field->entrants, &field->debut);
    field->entrants[NEWCOMER].bot = own;
}

static void an_older_version_and_a_bot_that_has_left_do_not_count(void **state)
{
    struct stream dice = dice_from("left");
    for (size_t trial = 0; trial < 20; trial++) {
        struct field field;
        field_init(&field, &worlds[trial % COUNT_OF(worlds)], &dice);
        add_sweeper(&field, TOURNAMENT + 1, field.entrants[NEWCOMER].bot);
        add_sweeper(&field, TOURNAMENT + 2, 1000);
        if (trial % 2)
            add_tournament(&field, TOURNAMENT + 3, NEWCOMER + 1);
        assert_placed_as_in_a_tournament(&field);
        field_finish(&field);
    }
}

static void a_tournament_that_ends_late_does_not_undo_a_newer_version(void **state)
{
    struct stream dice = dice_from("late");
    struct field field;
    field_init(&field, &worlds[0], &dice);
    add_sweeper(&field, TOURNAMENT + 2, field.entrants[NEWCOMER].bot);
    add_tournament(&field, TOURNAMENT + 1, NEWCOMER);
    field.debut.newcomer = NEWCOMER + 1;
    ladder_describe(&field.ladder, field.entrants, &field.debut);
    assert_true(field.debut.rivals[NEWCOMER].rating > 2500);
    assert_true(field.debut.rivals[NEWCOMER].sums.shares > 0.95 * (double)(field.count - 2));
    field_finish(&field);
}

static void cheap_opponents_come_before_costly_ones_and_even_ones_before_lopsided(void **state)
{
    enum { COSTLY = 3, LOPSIDED = 4 };
    struct stream dice = dice_from("choice");
    struct field field;
    field_init(&field, &worlds[0], &dice);
    for (size_t i = 0; i < field.count; i++)
        field.robin.players[i].cost.seconds = i == COSTLY ? 20 : 0.002;
    matchmaker_expect(&field.matchmaker, LOPSIDED, 0.99);
    for (size_t i = 0; i < 2 * field.count; i++) {
        size_t opponent = play_one(&field, INFINITY);
        assert_true(opponent != COSTLY && opponent != LOPSIDED);
    }
    while (play_one(&field, 1) != NEWCOMER)
        continue;
    assert_int_equal(field.robin.done, field.robin.total - MATCHES);
    assert_int_equal(play_one(&field, INFINITY), COSTLY);
    field_finish(&field);
}

static void an_opponent_whose_cost_is_a_guess_has_one_run_until_it_is_measured(void **state)
{
    struct stream dice = dice_from("guess");
    struct field field;
    struct fixture fixture;
    field_init(&field, &(struct world){"two", 2}, &dice);
    field.robin.players[1].cost.runs = 0;
    assert_true(matchmaker_choose(&field.matchmaker, INFINITY, &fixture));
    round_robin_hand_out(&field.robin, &fixture);
    assert_false(matchmaker_choose(&field.matchmaker, INFINITY, &fixture));
    cost_note(&field.robin.players[1].cost, 7);
    assert_close(field.robin.players[1].cost.seconds, 7);
    assert_true(matchmaker_choose(&field.matchmaker, INFINITY, &fixture));
    field_finish(&field);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_range_holds_the_full_rank_nine_times_in_ten_and_closes_in),
        cmocka_unit_test(after_the_whole_field_the_rank_is_the_tournaments),
        cmocka_unit_test(an_older_version_and_a_bot_that_has_left_do_not_count),
        cmocka_unit_test(a_tournament_that_ends_late_does_not_undo_a_newer_version),
        cmocka_unit_test(cheap_opponents_come_before_costly_ones_and_even_ones_before_lopsided),
        cmocka_unit_test(an_opponent_whose_cost_is_a_guess_has_one_run_until_it_is_measured),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

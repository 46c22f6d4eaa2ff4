/* Knock-outs of every size and number of seats, with made-up results. */
#include "engine/ranking/bracket.h"
#include "tests/unit/unit.h"

static struct entrant seeds[BRACKET_MOST_BOTS];

typedef int64_t scorer(const struct bout *bout, ptrdiff_t seed);

static int64_t by_seed(const struct bout *bout, ptrdiff_t seed)
{
    return -seed;
}

static int64_t by_luck(const struct bout *bout, ptrdiff_t seed)
{
    uint32_t causes[] = {bout->tie, bout->match, (uint32_t)seed};
    return digest_of(causes, sizeof causes).bytes[0] % 2;
}

static void begin(struct bracket *bracket, const struct game *game, uint32_t games, size_t bots)
{
    bracket_init(bracket, game, games, bots);
    bracket->seeds = seeds;
}

static void settle(struct bracket *bracket, const struct bout *bout, scorer *score)
{
    const struct entrant *bots[GAME_MAX_SEATS];
    struct run run = {0};
    bracket_seat(bracket, bout, bots);
    for (int seat = 0; seat < bracket->game->seats; seat++)
        run.finishes[seat].score.points = score(bout, bots[bout->run + seat] - seeds);
    bracket_settle(bracket, bout, &run);
}

static void play(struct bracket *bracket, scorer *score)
{
    for (struct bout bout; bracket_next(bracket, &bout);)
        settle(bracket, &bout, score);
    assert_true(bracket_is_decided(bracket));
    assert_int_equal(bracket->done, bracket->total);
}

static int first_depth(const struct bracket *bracket, int seed)
{
    for (const struct tie *tie = bracket->ties;; tie++)
        for (int i = 0; i < tie->count; i++)
            if (tie->contenders[i].seed == seed)
                return tie->depth;
}

static void the_best_seeds_get_the_byes(void **state)
{
    static const int seat_counts[] = {2, 4, 6, 8, 64};
    for (size_t i = 0; i < COUNT_OF(seat_counts); i++) {
        struct game game = {.seats = seat_counts[i]};
        for (int bots = 2; bots <= BRACKET_MOST_BOTS; bots++) {
            struct bracket bracket;
            begin(&bracket, &game, 1, (size_t)bots);
            for (int seed = 1; seed < bots; seed++)
                assert_true(first_depth(&bracket, game.seats == 2 ? seed - 1 : 0) <=
                            first_depth(&bracket, seed));
            bracket_finish(&bracket);
        }
    }
}

static void the_best_seeds_meet_last(void **state)
{
    static const int seat_counts[] = {1, 2, 3, 4, 5, 8, 64};
    for (size_t i = 0; i < COUNT_OF(seat_counts); i++) {
        struct game game = {.seats = seat_counts[i]};
        int size = game.seats < 2 ? 2 : game.seats;
        for (int bots = 2; bots <= BRACKET_MOST_BOTS; bots += 1 + bots / 8) {
            struct bracket bracket;
            begin(&bracket, &game, 1, (size_t)bots);
            play(&bracket, by_seed);
            int out = 0;
            for (const struct tie *tie = bracket.ties; tie < bracket.ties + bracket.count; tie++) {
                assert_in_range(tie->count, tie->going_on + 1, size);
                assert_true(tie == bracket.ties || tie->depth <= tie[-1].depth);
                out += tie->count - tie->going_on;
            }
            assert_int_equal(out, bots - 1);
            const struct tie *final = &bracket.ties[bracket.count - 1];
            assert_int_equal(final->count, bots < size ? bots : size);
            assert_int_equal(tie_placed(final, 0)->seed, 0);
            assert_int_equal(tie_placed(final, 1)->seed, 1);
            bracket_finish(&bracket);
        }
    }
}

static void each_bot_has_each_seat_equally_often(void **state)
{
    for (size_t bots = 2; bots <= 5; bots++) {
        struct game game = {.seats = 5};
        struct bracket bracket;
        uint32_t times[5][5] = {0};
        begin(&bracket, &game, 7, bots);
        for (struct bout bout; bracket_next(&bracket, &bout);) {
            const struct entrant *seated[GAME_MAX_SEATS];
            bracket_seat(&bracket, &bout, seated);
            for (int seat = 0; seat < game.seats; seat++)
                times[seated[seat] - seeds][seat]++;
        }
        for (size_t i = 0; i < 5 * bots; i++)
            assert_int_equal(times[i / 5][i % 5], (14 + bots - 1) / bots);
        bracket_finish(&bracket);
    }
}

/* The worse seed wins the first match of the third set, and all the others are drawn. */
static int64_t by_a_late_upset(const struct bout *bout, ptrdiff_t seed)
{
    return bout->match == 4 && seed == 1;
}

static void sudden_death_ends_with_the_first_set_that_is_not_level(void **state)
{
    struct game game = {.seats = 2};
    struct bracket bracket;
    begin(&bracket, &game, 1, 2);
    play(&bracket, by_a_late_upset);
    assert_int_equal(bracket.ties->matches, 6);
    assert_int_equal(tie_placed(bracket.ties, 0)->seed, 1);
    assert_int_equal(tie_deciding_match(bracket.ties), 4);
    assert_int_equal(bracket_decider(&bracket, bracket.ties), DECIDED_BY_SUDDEN_DEATH);
    bracket_finish(&bracket);
}

static struct digest outcome_of(const struct bracket *bracket)
{
    struct buffer encoded = {0};
    bracket_encode(bracket, &encoded);
    for (struct bout bout = {0}; bout.tie < bracket->count; bout.tie++) {
        for (bout.match = 0; bout.match < bracket->ties[bout.tie].matches; bout.match++) {
            const struct entrant *bots[GAME_MAX_SEATS];
            bracket_seat(bracket, &bout, bots);
            buffer_format(&encoded, " %u %td %td", bracket_leg(bracket, &bout), bots[0] - seeds,
                          bots[1] - seeds);
        }
    }
    struct digest digest = digest_of(encoded.data, encoded.size);
    buffer_finish(&encoded);
    return digest;
}

/* It loses results, as a kill does, and takes the rest late and out of order. */
static void play_in_disorder(struct bracket *bracket, struct stream *dice)
{
    while (!bracket_is_decided(bracket)) {
        struct bout bouts[8];
        size_t count = 0;
        while (count < COUNT_OF(bouts) && bracket_next(bracket, &bouts[count]))
            count++;
        while (count-- > 0)
            if (stream_below(dice, 3) > 0)
                settle(bracket, &bouts[count], by_luck);
        bracket_take_back(bracket);
    }
}

/* Only outcomes are stored, so the digest here may never change. */
static void the_outcome_is_the_same_in_any_order_and_for_good(void **state)
{
    struct stream dice;
    struct buffer all = {0};
    stream_init(&dice, "disorder", 0);
    for (int seats = 1; seats <= 7; seats++) {
        for (size_t bots = 2; bots < 40; bots += 3) {
            struct game game = {.seats = seats};
            struct bracket brackets[3];
            struct buffer encoded = {0};
            for (int i = 0; i < 3; i++)
                begin(&brackets[i], &game, 2, bots);
            play(&brackets[0], by_luck);
            play_in_disorder(&brackets[1], &dice);
            bracket_encode(&brackets[0], &encoded);
            assert_true(bracket_decode(&brackets[2], encoded.data, encoded.size));
            struct digest outcome = outcome_of(&brackets[0]);
            buffer_append(&all, &outcome, sizeof outcome);
            for (int i = 0; i < 3; i++) {
                assert_memory_equal(outcome_of(&brackets[i]).bytes, outcome.bytes, DIGEST_SIZE);
                bracket_finish(&brackets[i]);
            }
            buffer_finish(&encoded);
        }
    }
    struct digest digest = digest_of(all.data, all.size);
    assert_string_equal(digest_hex(&digest).text,
                        "77a9a1aead56ba5a5c058b8870d3fab291f594105e3010038733bbed1836afcf");
    buffer_finish(&all);
}

static void a_voided_run_spoils_only_its_match(void **state)
{
    struct game game = {.seats = 1};
    struct bracket bracket;
    struct bout first;
    begin(&bracket, &game, 2, 2);
    assert_true(bracket_next(&bracket, &first));
    bracket_settle(&bracket, &first, NULL);
    play(&bracket, by_seed);
    assert_int_equal(tie_placed(bracket.ties, 0)->wins, 3);
    assert_int_equal(bracket.voided, 1);
    bracket_finish(&bracket);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_best_seeds_get_the_byes),
        cmocka_unit_test(the_best_seeds_meet_last),
        cmocka_unit_test(each_bot_has_each_seat_equally_often),
        cmocka_unit_test(sudden_death_ends_with_the_first_set_that_is_not_level),
        cmocka_unit_test(the_outcome_is_the_same_in_any_order_and_for_good),
        cmocka_unit_test(a_voided_run_spoils_only_its_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Devinette's rules, and what a bot is told. */
#include "engine/game/json_view.h"
#include "engine/games/guess/rules.h"
#include "engine/games/guess/view.h"
#include "tests/unit/unit.h"

static struct stream dice;

static struct guess with_secret(int secret, int rounds)
{
    struct guess game;
    dice = dice_from("rules");
    guess_init(&game, rounds, &dice);
    game.secret = secret;
    return game;
}

/* round, rounds, attempts, attemptsLeft, score, lastGuess and hint */
static void assert_fields(const struct guess *game, const char *expected)
{
    struct buffer text = {0};
    for (size_t field = 0; field < GUESS_FIELD_COUNT; field++) {
        struct json_view json;
        buffer_append_text(&text, field ? " " : "");
        guess_observe(game, 0, field, json_view_init(&json, &text, JSON_EXACT));
    }
    assert_string_equal(text.data, expected);
    buffer_finish(&text);
}

static void finding_it_on_attempt_n_scores_11_less_n(void **state)
{
    for (int n = 1; n <= 10; n++) {
        struct guess game = with_secret(37, 1);
        for (int miss = 1; miss < n; miss++)
            guess_attempt(&game, 50, &dice);
        assert_false(guess_is_over(&game));
        guess_attempt(&game, 37, &dice);
        assert_true(guess_is_over(&game));
        assert_int_equal(game.score, 11 - n);
    }
}

static void ten_misses_score_nothing_and_begin_the_next_round(void **state)
{
    struct guess game = with_secret(37, 2);
    for (int miss = 0; miss < 10; miss++)
        guess_attempt(&game, 36, &dice);
    assert_fields(&game, "2 2 0 10 0 null \"none\"");
}

static void a_bot_is_told_high_or_low_and_nothing_after_a_wasted_attempt(void **state)
{
    struct guess game = with_secret(37, 3);
    assert_fields(&game, "1 3 0 10 0 null \"none\"");
    guess_attempt(&game, 38, &dice);
    assert_fields(&game, "1 3 1 9 0 38 \"high\"");
    guess_attempt(&game, 36, &dice);
    assert_fields(&game, "1 3 2 8 0 36 \"low\"");
    guess_attempt(&game, NOT_A_GUESS, &dice);
    assert_fields(&game, "1 3 3 7 0 null \"none\"");
    guess_attempt(&game, 37, &dice);
    assert_fields(&game, "2 3 0 10 7 null \"none\"");
}

static void halving_takes_5_point_8_attempts_on_average(void **state)
{
    int attempts = 0;
    for (int secret = 1; secret <= 100; secret++) {
        struct guess game = with_secret(secret, 1);
        for (int least = 1, most = 100; !guess_is_over(&game); attempts++) {
            int middle = (least + most) / 2;
            guess_attempt(&game, middle, &dice);
            if (guess_hint(&game) == HINT_LOW)
                least = middle + 1;
            else
                most = middle - 1;
        }
    }
    assert_int_equal(attempts, 580);
}

static void secrets_are_uniform_from_1_to_100_whatever_the_last_round_was(void **state)
{
    enum { EACH = 1000 };
    int counts[101] = {0};
    struct guess game = with_secret(1, 100 * EACH + 1);
    guess_attempt(&game, 1, &dice);
    while (!guess_is_over(&game)) {
        guess_attempt(&game, 50, &dice);
        assert_in_range(game.secret, 1, 100);
        counts[game.secret]++;
        if (game.secret != 50)
            guess_attempt(&game, game.secret, &dice);
    }
    for (int secret = 1; secret <= 100; secret++)
        assert_within(counts[secret], EACH, 4.5 * sqrt(EACH));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finding_it_on_attempt_n_scores_11_less_n),
        cmocka_unit_test(ten_misses_score_nothing_and_begin_the_next_round),
        cmocka_unit_test(a_bot_is_told_high_or_low_and_nothing_after_a_wasted_attempt),
        cmocka_unit_test(halving_takes_5_point_8_attempts_on_average),
        cmocka_unit_test(secrets_are_uniform_from_1_to_100_whatever_the_last_round_was),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

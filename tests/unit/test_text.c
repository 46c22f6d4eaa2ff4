/* Cleaning, measuring and reading text from outside. */
#include "engine/base/text.h"
#include "tests/unit/unit.h"

static void controls_bad_bytes_and_reordering_marks_are_escaped(void **state)
{
    static const char *const cases[][2] = {
        {"é\t🚀\n", "é\t🚀\n"},
        {"\x1b[2J\r\x7f", "\\x1b[2J\\x0d\\x7f"},
        {"caf\xe9", "caf\\xe9"},
        {"\xc2\x9b", "\\xc2\\x9b"},
        {"\xe2\x80\xaex\xe2\x80\xac", "\\xe2\\x80\\xaex\\xe2\\x80\\xac"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char *clean = text_clean(cases[i][0]);
        assert_string_equal(clean, cases[i][1]);
        assert_int_equal(text_is_clean(cases[i][0], strlen(cases[i][0])), i == 0);
        free(clean);
    }
}

static void any_bytes_come_out_clean_and_within_the_limit(void **state)
{
    struct stream dice = dice_from("text");
    for (int i = 0; i < 2000; i++) {
        uint64_t bytes[] = {stream_bits(&dice), stream_bits(&dice)};
        size_t most = roll(&dice, 80);
        struct buffer out = {0};
        bool whole = text_append_clean(&out, (const char *)bytes, sizeof bytes, most);
        assert_true(text_is_clean(out.data, out.size));
        assert_true(out.size <= most && (whole || out.size + 4 > most));
        buffer_finish(&out);
    }
}

static void width_counts_columns_and_not_bytes(void **state)
{
    assert_int_equal(text_width("Zoë"), 3);
    assert_int_equal(text_width("Zoe\u0308"), 3);
    assert_int_equal(text_width("宇宙"), 4);
}

static void a_number_must_be_the_whole_text_and_in_range(void **state)
{
    static const char *const neither[] = {"", "x", "12x", "1 ", "1e999", "nan", "inf"};
    int64_t integer;
    double real;
    for (size_t i = 0; i < COUNT_OF(neither); i++)
        assert_false(text_to_integer(neither[i], &integer) || text_to_real(neither[i], &real));
    assert_false(text_to_integer("1.5", &integer));
    assert_false(text_to_integer("9223372036854775808", &integer));
    assert_true(text_to_integer("-9223372036854775808", &integer) && integer == INT64_MIN);
    assert_true(text_to_real("-2.5e-1", &real) && real == -0.25);
}

static const char *meant(const char *typed)
{
    static const char *const words[] = {"match", "watch", "tournament", "leaderboard"};
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        suggestion_offer(&suggestion, words[i]);
    return suggestion.best;
}

static void a_typo_is_guessed_and_a_stranger_is_not(void **state)
{
    assert_string_equal(meant("mathc"), "match");
    assert_string_equal(meant("WATCH"), "watch");
    assert_string_equal(meant("turnement"), "tournament");
    assert_string_equal(meant("board"), "leaderboard");
    assert_null(meant("banana"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(controls_bad_bytes_and_reordering_marks_are_escaped),
        cmocka_unit_test(any_bytes_come_out_clean_and_within_the_limit),
        cmocka_unit_test(width_counts_columns_and_not_bytes),
        cmocka_unit_test(a_number_must_be_the_whole_text_and_in_range),
        cmocka_unit_test(a_typo_is_guessed_and_a_stranger_is_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

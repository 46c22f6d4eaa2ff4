/* Text files, as different editors save them. */
#include "engine/base/decode.h"
#include "tests/unit/unit.h"

#define assert_decodes(literal, expected) check_decodes(literal, sizeof literal - 1, NULL, expected)
#define assert_decodes_as(encoding, literal, expected)                                             \
    check_decodes(literal, sizeof literal - 1, encoding, expected)
#define assert_refused(literal, part) check_refused(literal, sizeof literal - 1, NULL, part)

static void check_decodes(const char *data, size_t size, const char *encoding, const char *expected)
{
    struct buffer out = {0};
    struct error error;
    assert_true(decode_text(data, size, encoding, &out, &error));
    assert_string_equal(buffer_text(&out), expected);
    buffer_finish(&out);
}

static void check_refused(const char *data, size_t size, const char *encoding, const char *part)
{
    struct buffer out = {0};
    struct error error;
    assert_false(decode_text(data, size, encoding, &out, &error));
    assert_contains(error.message, part);
    buffer_finish(&out);
}

static void utf8_is_kept_less_its_byte_order_mark(void **state)
{
    assert_decodes("", "");
    assert_decodes("x = 'é🚀'\n", "x = 'é🚀'\n");
    assert_decodes("\xef\xbb\xbfx", "x");
}

static void every_kind_of_line_end_becomes_one_newline(void **state)
{
    assert_decodes("a\r\nb\rc\n\r\n\r\rd\x1a", "a\nb\nc\n\n\n\nd");
}

static void a_mark_names_the_encoding_whatever_else_is_said(void **state)
{
    assert_decodes("\xff\xfex\0\r\0\n\0\xe9\0", "x\né");
    assert_decodes("\xfe\xff\0x\xd8\x3d\xde\x80", "x🚀");
    assert_decodes("\xff\xfe\0\0x\0\0\0", "x");
    assert_decodes_as("windows-1250", "\xef\xbb\xbfé", "é");
}

static void a_named_encoding_is_used_and_none_is_guessed(void **state)
{
    assert_decodes_as("windows-1250", "\xa3ukasz Ji\xf8\xed", "Łukasz Jiří");
    assert_decodes_as("cp1251", "\xc8\xe2\xe0\xed", "Иван");
    assert_decodes_as("windows-1252", "\x80 \x93it\x92s\x94", "€ “it’s”");
    assert_refused("name\n\xa3ukasz", "line 2 holds bytes that are not UTF-8");
    assert_refused("x\0y\0", "line 1");
    check_refused("x", 1, "klingon", "no encoding \"klingon\"");
    check_refused("x", 1, "", "no encoding");
}

static void what_is_not_text_is_refused_with_its_line(void **state)
{
    assert_refused("one\r\ntwo\nth\0ree", "line 3");
    assert_refused("\xff\xfex\0y", "line 1");
    assert_refused("\xff\xfe\n\0\x3d\xd8x\0", "line 2"); /* half a pair */
    assert_refused("\n\xc0\x80", "line 2");              /* longer than it need be */
    assert_refused("\n\xed\xa1\x80", "line 2");          /* a surrogate */
    assert_refused("\n\xf4\xa1\x80\x80", "line 2");      /* beyond U+10FFFF */
    assert_refused("\r\xe2\x82", "line 2");              /* cut short */
}

static void noncharacters_are_kept(void **state)
{
    assert_decodes("\xef\xbf\xbe\xf4\x8f\xbf\xbf", "\xef\xbf\xbe\xf4\x8f\xbf\xbf");
}

static void byte_order_marks_are_dropped_only_at_the_start(void **state)
{
    assert_decodes("\xef\xbb\xbf\xef\xbb\xbfx\xef\xbb\xbf", "x\xef\xbb\xbf");
    assert_decodes("\xff\xfe\xff\xfex\0\xff\xfe", "x\xef\xbb\xbf");
}

static void the_dos_end_of_file_byte_is_dropped_only_at_the_end(void **state)
{
    assert_decodes("\x1a", "");
    assert_decodes("x\x1ay\r\x1a\x1a", "x\x1ay\n\x1a");
}

static void loosely_a_bad_byte_is_replaced_and_takes_nothing_with_it(void **state)
{
    static const char latin[] = "-- caf\xe9\r\nx = '\xe9'";
    struct buffer out = {0};
    struct error error;
    assert_true(decode_text_loosely(latin, strlen(latin), &out, &error));
    assert_string_equal(out.data, "-- caf\uFFFD\nx = '\uFFFD'");
    buffer_finish(&out);
}

static void decoded_text_decodes_to_itself(void **state)
{
    static const char alphabet[] = "ab\n\r\xc3\xa9\xe2\x82\xff";
    struct stream dice = dice_from("encoding");
    for (int i = 0; i < 2000; i++) {
        char data[12];
        for (size_t j = 0; j < sizeof data; j++)
            data[j] = alphabet[roll(&dice, sizeof alphabet - 1)];
        struct buffer out = {0};
        struct error error;
        assert_true(decode_text_loosely(data, sizeof data, &out, &error));
        check_decodes(out.data, out.size, NULL, out.data);
        buffer_finish(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_is_kept_less_its_byte_order_mark),
        cmocka_unit_test(every_kind_of_line_end_becomes_one_newline),
        cmocka_unit_test(a_mark_names_the_encoding_whatever_else_is_said),
        cmocka_unit_test(a_named_encoding_is_used_and_none_is_guessed),
        cmocka_unit_test(what_is_not_text_is_refused_with_its_line),
        cmocka_unit_test(noncharacters_are_kept),
        cmocka_unit_test(byte_order_marks_are_dropped_only_at_the_start),
        cmocka_unit_test(the_dos_end_of_file_byte_is_dropped_only_at_the_end),
        cmocka_unit_test(loosely_a_bad_byte_is_replaced_and_takes_nothing_with_it),
        cmocka_unit_test(decoded_text_decodes_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

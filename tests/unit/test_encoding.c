/* Source files, as different editors save them. */
#include "engine/base/encoding.h"
#include "tests/unit/unit.h"

#define assert_decodes(literal, expected) check_decodes(literal, sizeof literal - 1, expected)
#define assert_refused(literal, part) check_refused(literal, sizeof literal - 1, part)

static void check_decodes(const char *data, size_t size, const char *expected)
{
    struct buffer out = {0};
    struct error error;
    assert_true(encoding_decode(data, size, &out, &error));
    assert_string_equal(buffer_text(&out), expected);
    buffer_finish(&out);
}

static void check_refused(const char *data, size_t size, const char *part)
{
    struct buffer out = {0};
    struct error error;
    assert_false(encoding_decode(data, size, &out, &error));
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

static void bytes_that_are_not_utf8_are_windows_1252(void **state)
{
    assert_decodes("-- caf\xe9, café", "-- café, café");
    assert_decodes("\x80 \x8c\x8d\x8e \x93it\x92s\x94 \x9f\xa1", "€ Œ\xc2\x8dŽ “it’s” Ÿ¡");
}

static void wide_text_loads_in_either_order_with_or_without_a_mark(void **state)
{
    assert_decodes("\xff\xfex\0\r\0\n\0\xe9\0", "x\né");
    assert_decodes("\xfe\xff\0x\xd8\x3d\xde\x80", "x🚀");
    assert_decodes("x\0y\0", "xy");
    assert_decodes("\0x\0y", "xy");
    assert_decodes("\xff\xfe\0\0x\0\0\0", "x");
    assert_decodes("\0\0\0x\0\x01\xf6\x80", "x🚀");
}

static void what_is_not_text_is_refused_with_its_line(void **state)
{
    assert_refused("one\r\ntwo\nth\0ree", "line 3");
    assert_refused("\xff\xfex\0y", "line 1");
    assert_refused("\xff\xfe\n\0\x3d\xd8x\0", "line 2");
}

static void bytes_that_windows_1252_lacks_are_latin_1(void **state)
{
    assert_decodes("\x81\x8d\x8f\x90\x9d", "\xc2\x81\xc2\x8d\xc2\x8f\xc2\x90\xc2\x9d");
}

static void malformed_utf8_is_windows_1252_byte_by_byte(void **state)
{
    assert_decodes("\xc0\x80", "À€");                    /* longer than it need be */
    assert_decodes("\xed\xa1\x80", "í¡€");               /* a surrogate */
    assert_decodes("\xf4\xa1\x80\x80", "ô¡€€");          /* beyond U+10FFFF */
    assert_decodes("\xf8\x88\x80\x80\x80", "øˆ€€€");     /* five bytes */
    assert_decodes("\xe2\x82\xc3\xa9\xe2\x82", "â‚éâ‚"); /* cut short */
}

static void noncharacters_are_kept(void **state)
{
    assert_decodes("\xef\xbf\xbe\xf4\x8f\xbf\xbf", "\xef\xbf\xbe\xf4\x8f\xbf\xbf");
    assert_decodes("x\0\xfe\xff\xff\xdb\xff\xdf", "x\xef\xbf\xbe\xf4\x8f\xbf\xbf");
}

static void byte_order_marks_are_dropped_only_at_the_start(void **state)
{
    assert_decodes("\xef\xbb\xbf\xef\xbb\xbfx\xef\xbb\xbf", "x\xef\xbb\xbf");
    assert_decodes("\xff\xfe\xff\xfex\0\xff\xfe", "x\xef\xbb\xbf");
    assert_decodes("\xef\xbb\xbf\xe9", "é");
}

static void the_dos_end_of_file_byte_is_dropped_only_at_the_end(void **state)
{
    assert_decodes("\x1a", "");
    assert_decodes("x\x1ay\r\x1a\x1a", "x\x1ay\n\x1a");
    assert_decodes("x\0\x1a\0", "x");
    assert_refused("x\0\x1a\0y", "line 1");
}

static void a_surrogate_pair_in_utf32_is_one_character(void **state)
{
    assert_decodes("x\0\0\0\x3d\xd8\0\0\x80\xde\0\0y\0\0\0", "x🚀y");
    assert_decodes("\0\0\0x\0\0\xd8\x3d\0\0\xde\x80", "x🚀");
}

static void wide_text_that_is_not_unicode_is_refused_with_its_line(void **state)
{
    assert_refused("\r\0\x3d\xd8", "line 2");                       /* half a pair */
    assert_refused("\r\0\n\0\x80\xde\x3d\xd8\n\0", "line 2");       /* a pair in the wrong order */
    assert_refused("\n\0\0\0\x3d\xd8\0\0\n\0\0\0", "line 2");       /* half a pair in UTF-32 */
    assert_refused("\n\0\0\0\x3d\xd8\x01\0\x80\xde\0\0", "line 2"); /* the other half */
    assert_refused("\n\0\0\0\x3d\xd8\0\0\x80\xde\x01\0", "line 2"); /* only its low bits pair */
    assert_refused("\n\0\0\0\0\0\x11\0", "line 2");                 /* beyond U+10FFFF */
    assert_refused("x\0y\0\0\0\n\0\x3d\xd8", "line 1");             /* the first of two faults */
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
        assert_true(encoding_decode(data, sizeof data, &out, &error));
        check_decodes(out.data, out.size, out.data);
        buffer_finish(&out);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf8_is_kept_less_its_byte_order_mark),
        cmocka_unit_test(every_kind_of_line_end_becomes_one_newline),
        cmocka_unit_test(bytes_that_are_not_utf8_are_windows_1252),
        cmocka_unit_test(wide_text_loads_in_either_order_with_or_without_a_mark),
        cmocka_unit_test(what_is_not_text_is_refused_with_its_line),
        cmocka_unit_test(bytes_that_windows_1252_lacks_are_latin_1),
        cmocka_unit_test(malformed_utf8_is_windows_1252_byte_by_byte),
        cmocka_unit_test(noncharacters_are_kept),
        cmocka_unit_test(byte_order_marks_are_dropped_only_at_the_start),
        cmocka_unit_test(the_dos_end_of_file_byte_is_dropped_only_at_the_end),
        cmocka_unit_test(a_surrogate_pair_in_utf32_is_one_character),
        cmocka_unit_test(wide_text_that_is_not_unicode_is_refused_with_its_line),
        cmocka_unit_test(decoded_text_decodes_to_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

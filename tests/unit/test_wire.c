/* The binary encoding, and its reader's defences. */
#include "engine/base/compress.h"
#include "engine/base/wire.h"
#include "tests/unit/unit.h"

#define OPEN(literal) wire_open(literal, sizeof literal - 1)

static void integers_are_leb128_with_the_sign_in_the_lowest_bit(void **state)
{
    static const char expected[] = "\x7f\x80\x01\xe5\x8e\x26\x01\x02\x7f\x02hi";
    struct buffer out = {0};
    wire_put_unsigned(&out, 127);
    wire_put_unsigned(&out, 128);
    wire_put_unsigned(&out, 624485);
    wire_put_signed(&out, -1);
    wire_put_signed(&out, 1);
    wire_put_signed(&out, -64);
    wire_put_text(&out, "hi");
    assert_string_equal(out.data, expected);
    buffer_finish(&out);
}

static void integers_of_every_length_read_back(void **state)
{
    struct stream dice = dice_from("wire");
    for (int i = 0; i < 2000; i++) {
        uint64_t bits = i < 64 ? UINT64_MAX >> i : stream_bits(&dice) >> i % 64;
        struct buffer out = {0};
        wire_put_unsigned(&out, bits);
        wire_put_signed(&out, (int64_t)bits);
        wire_put_signed(&out, (int64_t)~bits);
        struct wire in = wire_open(out.data, out.size);
        assert_int_equal(wire_get_unsigned(&in, bits), bits);
        assert_int_equal(wire_get_signed(&in), bits);
        assert_int_equal(wire_get_signed(&in), ~bits);
        assert_true(wire_done(&in));
        buffer_finish(&out);
    }
}

static void an_integer_beyond_64_bits_is_refused(void **state)
{
    struct wire inputs[] = {OPEN("\x81\x80\x80\x80\x80\x80\x80\x80\x80\x02"),
                            OPEN("\x80\x80\x80\x80\x80\x80\x80\x80\x80\x80\x01")};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        assert_int_equal(wire_get_unsigned(&inputs[i], UINT64_MAX), 0);
        assert_true(inputs[i].broken);
    }
}

static void after_one_bad_read_every_read_gives_nothing(void **state)
{
    struct wire in = OPEN("\x09\x05\x02hi");
    char exact[2] = {1, 1};
    assert_int_equal(wire_get_unsigned(&in, 8), 0);
    assert_int_equal(wire_get_unsigned(&in, 8), 0);
    wire_get_exactly(&in, exact, sizeof exact);
    assert_memory_equal(exact, "\0\0", sizeof exact);
    assert_false(wire_done(&in));
}

static void a_text_that_is_cut_too_long_or_holds_a_nul_is_refused(void **state)
{
    struct wire inputs[] = {OPEN(""), OPEN("\x80"), OPEN("\x03hi"), OPEN("\x05hello"),
                            OPEN("\x03h\0i")};
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        char *text = wire_get_text(&inputs[i], 4);
        assert_string_equal(text, "");
        assert_true(inputs[i].broken);
        free(text);
    }
}

static void a_message_with_bytes_left_over_is_not_done(void **state)
{
    struct wire in = OPEN("\x01\x02");
    assert_int_equal(wire_get_unsigned(&in, 1), 1);
    assert_false(wire_done(&in));
}

static void decompression_refuses_what_is_cut_padded_or_too_large(void **state)
{
    static const char plain[50000] = "then zeros";
    struct buffer packed = {0};
    struct buffer out = {0};
    compress_bytes(plain, sizeof plain, &packed);
    assert_true(decompress_bytes(packed.data, packed.size, sizeof plain, &out));
    assert_int_equal(out.size, sizeof plain);
    assert_memory_equal(out.data, plain, sizeof plain);
    assert_false(decompress_bytes(packed.data, packed.size, sizeof plain - 1, &out));
    assert_false(decompress_bytes(packed.data, packed.size - 1, sizeof plain, &out));
    assert_false(decompress_bytes(packed.data, packed.size + 1, sizeof plain, &out));
    buffer_finish(&packed);
    buffer_finish(&out);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(integers_are_leb128_with_the_sign_in_the_lowest_bit),
        cmocka_unit_test(integers_of_every_length_read_back),
        cmocka_unit_test(an_integer_beyond_64_bits_is_refused),
        cmocka_unit_test(after_one_bad_read_every_read_gives_nothing),
        cmocka_unit_test(a_text_that_is_cut_too_long_or_holds_a_nul_is_refused),
        cmocka_unit_test(a_message_with_bytes_left_over_is_not_done),
        cmocka_unit_test(decompression_refuses_what_is_cut_padded_or_too_large),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

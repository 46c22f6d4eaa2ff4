/*
 * Random streams, against OpenSSL's ChaCha20. Its IV is the counter (4 bytes) and then the nonce,
 * so the words of stream 1 of seed "7" are those of:
 *
 *     head -c 1024 /dev/zero | openssl enc -chacha20 -iv 00000000010000000000000000000000 \
 *         -K "$(printf 7 | sha256sum | cut -c1-64)" | od -An -v -tx8 --endian=little
 */
#include "tests/unit/unit.h"

static void a_stream_is_the_keystream_of_its_seed_and_number(void **state)
{
    static const size_t places[] = {0, 7, 8, 127}; /* a block is 8 words */
    static const struct {
        const char *seed;
        uint32_t number;
        uint64_t words[COUNT_OF(places)];
    } known[] = {
        {"7", 0, {0x39ab82f04e3fced4, 0x8d489cccd2775c0f, 0x3f989b1877fb7d94, 0xdbc1e201c71e4f62}},
        {"7", 1, {0x7e07181df120182a, 0xa2b4961dde4cc626, 0xd7808111beb8f2c0, 0xa607b52a18b5c9b5}},
        {"é", 258, {0xdee503644ad00855, 0xbb9b3084701147a3, 0x1a52e2e9abefa1c3, 0x93bfecbc5cd68d}},
        {"", 2, {0x676bf45e33c2c5df, 0x6ae7664b72cbaf3, 0xf42b6691da175605, 0xc807ae8734de7b12}},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        struct stream stream;
        uint64_t words[128];
        stream_init(&stream, known[i].seed, known[i].number);
        for (size_t place = 0; place < COUNT_OF(words); place++)
            words[place] = stream_bits(&stream);
        for (size_t j = 0; j < COUNT_OF(places); j++)
            assert_int_equal(words[places[j]], known[i].words[j]);
    }
}

static void a_draw_is_the_top_53_bits_over_2_to_the_53(void **state)
{
    struct stream stream;
    stream_init(&stream, "7", STREAM_GAME);
    assert_within(stream_draw(&stream), 0.22527330748402996, 0);
    assert_within(stream_draw(&stream), 0.4721063946246161, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stream_is_the_keystream_of_its_seed_and_number),
        cmocka_unit_test(a_draw_is_the_top_53_bits_over_2_to_the_53),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "engine/base/maths.h"
#include "tests/unit/unit.h"

static double any_double(struct stream *dice)
{
    uint64_t bits = stream_bits(dice);
    bits &= roll(dice, 8) == 0 ? UINT64_MAX >> (12 + roll(dice, 52)) : UINT64_MAX; /* subnormal */
    bits &= roll(dice, 4) == 0 ? UINT64_MAX << roll(dice, 53) : UINT64_MAX;        /* round */
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static void a_long_remainder_has_the_bits_of_fmod(void **state)
{
    struct stream dice = dice_from("remainder");
    int compared = 0;
    for (int i = 0; i < 100000; i++) {
        double x = any_double(&dice);
        double y = any_double(&dice);
        if (!(isfinite(x) && fabs(x) > fabs(y) && y != 0))
            continue;
        double found = maths_long_remainder(x, y);
        double expected = fmod(x, y);
        assert_memory_equal(&found, &expected, sizeof found);
        compared++;
    }
    assert_true(compared > 40000);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_long_remainder_has_the_bits_of_fmod)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

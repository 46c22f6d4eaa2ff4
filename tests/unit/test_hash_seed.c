/* Finding Lua's hash salt, which every worker must do as it starts. */
#include "engine/sandbox/hash_seed.h"
#include "engine/sandbox/self_check.h"
#include "tests/unit/unit.h"

#include <alloca.h>

enum { PROBES = 50000, SELF_CHECKS = 2000, PLACE_SIZE = 48 };

/* Lua makes a salt from the address of its stack, so each depth gives another. */
__attribute__((noinline)) static bool holds_at_depth(bool (*claim)(void), size_t depth)
{
    volatile char *padding = alloca(depth);
    padding[0] = 0;
    return claim();
}

static int count_failures(bool (*claim)(void), size_t places)
{
    int failures = 0;
    for (size_t place = 1; place <= places; place++)
        failures += !holds_at_depth(claim, place * PLACE_SIZE);
    return failures;
}

static bool finds_the_salt(void)
{
    size_t offset;
    struct error error;
    return hash_seed_locate(&offset, &error);
}

static bool accepts_the_pinned_salt(void)
{
    size_t offset;
    struct error error;
    return hash_seed_locate(&offset, &error) && self_check_lua(offset, &error);
}

static bool refuses_a_free_salt(void)
{
    struct error error;
    return !self_check_lua(0, &error); /* a state begins with spare space for its host */
}

static void the_salt_is_found_wherever_the_stack_lies(void **state)
{
    assert_int_equal(count_failures(finds_the_salt, PROBES), 0);
}

static void the_self_check_accepts_a_pinned_salt(void **state)
{
    assert_int_equal(count_failures(accepts_the_pinned_salt, SELF_CHECKS), 0);
}

static void the_self_check_refuses_a_salt_that_is_not_pinned(void **state)
{
    assert_int_equal(count_failures(refuses_a_free_salt, SELF_CHECKS), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_salt_is_found_wherever_the_stack_lies),
        cmocka_unit_test(the_self_check_accepts_a_pinned_salt),
        cmocka_unit_test(the_self_check_refuses_a_salt_that_is_not_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Finding Lua's hash salt, which every worker must do as it starts. */
#include "engine/sandbox/hash_seed.h"
#include "engine/sandbox/self_check.h"
#include "tests/unit/unit.h"

#include <alloca.h>

enum { PLACES = 50000, PLACE_SIZE = 48 };

/* The probes live on the stack, and their salts depend on their addresses. */
__attribute__((noinline)) static bool locate_at_depth(size_t depth)
{
    volatile char *padding = alloca(depth);
    padding[0] = 0;
    size_t offset;
    struct error error;
    return hash_seed_locate(&offset, &error);
}

static void the_salt_is_found_wherever_the_stack_lies(void **state)
{
    for (size_t place = 1; place <= PLACES; place++)
        assert_true(locate_at_depth(place * PLACE_SIZE));
}

static void the_self_check_refuses_a_salt_that_is_not_pinned(void **state)
{
    size_t offset;
    struct error error;
    assert_true(hash_seed_locate(&offset, &error));
    assert_true(self_check_lua(offset, &error));
    assert_false(self_check_lua(0, &error)); /* a state begins with spare space for its host */
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_salt_is_found_wherever_the_stack_lies),
        cmocka_unit_test(the_self_check_refuses_a_salt_that_is_not_pinned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Finding Lua's hash salt, which every worker must do as it starts. */
#include "engine/sandbox/hash_seed.h"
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

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_salt_is_found_wherever_the_stack_lies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What provisional matches owe to tournaments. */
#include "server/league/priority.h"
#include "tests/unit/unit.h"

/* The debts after a provisional run that was handed out as short, and took `seconds`. */
static struct priority after_a_run_of(double seconds)
{
    static const struct list no_events;
    struct event event = {.record.kind = EVENT_PROVISIONAL};
    struct priority priority;
    priority_init(&priority, &no_events, NULL);
    priority.debt = priority.short_debt = POOL_SHORT_SECONDS;
    priority_settle(&priority, &event, POOL_SHORT_SECONDS, seconds);
    return priority;
}

static void a_short_run_is_owed_on_both_counts(void **state)
{
    assert_close(after_a_run_of(0.1).debt, 0.1);
    assert_close(after_a_run_of(0.1).short_debt, 0.1);
}

static void a_run_that_proved_long_does_not_hold_back_the_short_ones(void **state)
{
    assert_close(after_a_run_of(20).debt, 20);
    assert_close(after_a_run_of(20).short_debt, POOL_SHORT_SECONDS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_short_run_is_owed_on_both_counts),
        cmocka_unit_test(a_run_that_proved_long_does_not_hold_back_the_short_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

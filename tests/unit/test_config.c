/* The example configuration, against the defaults. */
#include "server/config/config.h"
#include "tests/unit/unit.h"

#define assert_same(member) assert_memory_equal(&example.member, &usual.member, sizeof usual.member)

static void the_example_changes_nothing(void **state)
{
    struct config usual;
    struct config example;
    struct error error;
    config_init(&usual);
    config_init(&example);
    if (!config_read(&example, "../config/koth.json", NULL, &error))
        fail_msg("%s", error.message);

    assert_string_equal(example.title, usual.title);
    assert_string_equal(example.data, usual.data);
    assert_string_equal(example.tcp, usual.tcp);
    assert_string_equal(example.http, usual.http);
    assert_null(example.hosts);
    assert_null(example.tls.key);
    assert_null(example.schedule.zone);
    assert_same(jobs);
    assert_same(house_bots);
    assert_same(confinement);
    assert_same(open_source);
    assert_same(registration);
    assert_same(visibility);
    assert_same(order);
    assert_same(retention_mb);
    assert_same(schedule.nightly);
    assert_same(schedule.time);
    assert_same(schedule.every_minutes);
    assert_same(schedule.round_count);
    assert_same(schedule.hide_final);
    assert_same(schedule.closes_at);
    assert_same(schedule.close_after_idle_days);
    assert_same(quotas);
    config_finish(&usual);
    config_finish(&example);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_example_changes_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

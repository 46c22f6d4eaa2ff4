/* The schedule, on a real database and with a clock that the test sets. */
#include "server/league/closing.h"
#include "server/league/schedule.h"
#include "server/store/db.h"
#include "server/store/events/rounds.h"
#include "server/store/metadata.h"
#include "server/store/people/accounts.h"
#include "server/store/schema.h"
#include "server/store/submissions.h"
#include "server/util/calendar.h"
#include "tests/unit/unit.h"

enum { MINUTE = 60, HOUR = 60 * MINUTE };

static struct db db;
static struct config config;

static const struct game *game_called(const char *name)
{
    struct error error;
    return registry_find(name, &error);
}

static struct entry add_bot_of(int64_t account, const char *game, const char *text)
{
    struct error error;
    struct name name;
    struct entry entry;
    struct source source;
    assert_true(name_parse(&name, text, &error));
    source_init(&source, text, strlen(text));
    entries_add(&db, game_called(game), &name, account);
    assert_true(entries_find(&db, game_called(game), &name, &entry));
    entry.version = entries_add_version(&db, entry.id, &source, 1);
    entry.status = ENTRY_ACTIVE;
    entries_update(&db, &entry);
    source_finish(&source);
    return entry;
}

static void add_bot(const char *game, const char *text)
{
    add_bot_of(ACCOUNT_HOUSE, game, text);
}

/* Two Spacewar bots, and a night at 02:30 in Berlin. */
static int set_up(void **state)
{
    struct error error;
    assert_true(db_open(&db, ":memory:", true, &error) && schema_migrate(&db, &error));
    accounts_add_built_in(&db, 1);
    add_bot("spacewar", "One");
    add_bot("spacewar", "Two");
    config_init(&config);
    assert_true(calendar_parse_time("02:30", &config.schedule.time));
    assert_true(calendar_has_zone("Europe/Berlin"));
    calendar_use_zone("Europe/Berlin");
    return 0;
}

static int tear_down(void **state)
{
    config_finish(&config);
    db_close(&db);
    return 0;
}

static int64_t moment(const char *text)
{
    int64_t parsed;
    assert_true(calendar_parse_moment(text, &parsed));
    return parsed;
}

/* Whatever this starts is left running. */
static struct agenda start_at(int64_t now)
{
    struct agenda agenda = {0};
    struct error error;
    db_begin(&db, true);
    schedule_catch_up(&db, &config, now, now, &agenda);
    assert_true(db_end(&db, true, &error));
    return agenda;
}

/* Whatever this starts is over at once. */
static struct agenda wake_at(int64_t now)
{
    struct agenda agenda = start_at(now);
    for (size_t i = 0; i < agenda.started_count; i++)
        events_cancel(&db, agenda.started[i].id);
    return agenda;
}

static size_t started_at(const char *now)
{
    return wake_at(moment(now)).started_count;
}

/* Wakes every five minutes from noon before the first night until the last. */
static void expect_nights(const char *noon, const char *const nights[], size_t count)
{
    size_t seen = 0;
    for (int64_t now = moment(noon); seen < count; now += 5L * MINUTE) {
        struct agenda agenda = wake_at(now);
        bool is_due = now == moment(nights[seen]);
        assert_int_equal(agenda.started_count, is_due);
        seen += is_due;
        if (seen < count)
            assert_int_equal(agenda.next_run, moment(nights[seen]));
    }
}

static void the_date_that_skips_half_past_two_has_its_run_at_three(void **state)
{
    const char *nights[] = {"2027-03-27T02:30+01:00", "2027-03-28T03:00+02:00",
                            "2027-03-29T02:30+02:00"};
    expect_nights("2027-03-26T12:00Z", nights, COUNT_OF(nights));
}

static void the_date_that_has_half_past_two_twice_runs_at_the_first(void **state)
{
    const char *nights[] = {"2027-10-30T02:30+02:00", "2027-10-31T02:30+02:00",
                            "2027-11-01T02:30+01:00"};
    expect_nights("2027-10-29T12:00Z", nights, COUNT_OF(nights));
}

static void a_year_has_a_run_for_each_date_in_any_zone(void **state)
{
    /* Santiago's clocks skip midnight, and Lord Howe's move by half an hour. */
    const char *zones[] = {"Europe/Berlin", "America/Santiago", "Australia/Lord_Howe",
                           "Pacific/Kiritimati"};
    const char *times[] = {"02:30", "00:00", "02:15", "23:59:59"};
    for (size_t i = 0; i < COUNT_OF(zones); i++) {
        calendar_use_zone(zones[i]);
        assert_true(calendar_parse_time(times[i], &config.schedule.time));
        metadata_set(&db, METADATA_LAST_NIGHT, 0);
        int64_t first = wake_at(moment("2027-01-10T00:00Z")).next_run;
        int64_t night = first;
        for (int date = 0; date < 365; date++) {
            struct agenda agenda = wake_at(night);
            assert_int_equal(agenda.started_count, 1);
            assert_in_range(agenda.next_run - night, 23 * HOUR, 25 * HOUR);
            night = agenda.next_run;
        }
        assert_int_equal(night - first, 365L * SECONDS_A_DAY);
    }
}

static void nights_missed_while_down_are_made_up_by_one_run(void **state)
{
    assert_int_equal(started_at("2027-01-01T12:00Z"), 0);
    struct agenda agenda = wake_at(moment("2027-01-09T12:00Z"));
    assert_int_equal(agenda.started_count, 1);
    assert_int_equal(agenda.started[0].kind, EVENT_NIGHTLY);
    assert_int_equal(agenda.next_run, moment("2027-01-10T02:30+01:00"));
    assert_int_equal(started_at("2027-01-09T12:00Z"), 0);
}

static void a_clock_set_back_does_not_repeat_a_date(void **state)
{
    started_at("2027-01-01T12:00Z");
    assert_int_equal(started_at("2027-01-02T02:30+01:00"), 1);
    assert_int_equal(started_at("2027-01-02T02:00+01:00"), 0);
    assert_int_equal(started_at("2027-01-02T02:30+01:00"), 0);
}

static void a_night_that_is_moved_to_later_today_runs_today(void **state)
{
    started_at("2027-01-01T12:00Z");
    config.schedule.time = 20L * HOUR;
    assert_int_equal(wake_at(moment("2027-01-01T13:00Z")).next_run, moment("2027-01-01T19:00Z"));
    assert_int_equal(started_at("2027-01-01T19:00Z"), 1);
    calendar_use_zone("Europe/London");
    assert_int_equal(started_at("2027-01-01T19:30Z"), 0);
    assert_int_equal(started_at("2027-01-01T20:00Z"), 1);
    config.schedule.time = 10L * HOUR;
    assert_int_equal(wake_at(moment("2027-01-01T21:00Z")).next_run, moment("2027-01-02T10:00Z"));
}

static void a_clock_that_was_years_ahead_does_not_stop_the_nights(void **state)
{
    started_at("2037-01-01T12:00Z");
    assert_int_equal(started_at("2027-01-01T12:00Z"), 0);
    assert_int_equal(started_at("2027-01-02T02:30+01:00"), 1);
}

static void a_game_is_skipped_unless_it_is_enabled_and_has_two_entrants(void **state)
{
    started_at("2027-01-01T12:00Z");
    add_bot("pacman", "One");
    struct agenda agenda = wake_at(moment("2027-01-02T12:00Z"));
    assert_int_equal(agenda.started_count, 1);
    assert_ptr_equal(agenda.started[0].game, game_called("spacewar"));
    add_bot("pacman", "Two");
    assert_int_equal(started_at("2027-01-03T12:00Z"), 2);
    config.games[registry_index(game_called("pacman"))].enabled = false;
    assert_int_equal(started_at("2027-01-04T12:00Z"), 1);
}

static void nights_do_not_pile_up_behind_one_that_is_still_running(void **state)
{
    started_at("2027-01-01T12:00Z");
    assert_int_equal(start_at(moment("2027-01-02T12:00Z")).started_count, 1);
    assert_int_equal(started_at("2027-01-03T12:00Z"), 0);
}

static void nothing_is_planned_with_nights_turned_off(void **state)
{
    config.schedule.nightly = false;
    assert_int_equal(wake_at(moment("2027-01-01T12:00Z")).next_run, 0);
    assert_int_equal(started_at("2027-01-05T12:00Z"), 0);
}

static void the_close_starts_final_standings_once_and_on_fresh_seeds(void **state)
{
    int64_t end = config.schedule.closes_at = moment("2027-01-02T18:00Z");
    started_at("2027-01-01T12:00Z");
    struct agenda night = wake_at(end - 1);
    assert_false(night.is_closed);
    assert_int_equal(night.next_run, 0);
    assert_int_equal(night.started[0].series, SERIES_STANDING);

    struct agenda final = wake_at(end);
    assert_true(final.is_closed);
    assert_int_equal(final.started_count, 1);
    assert_int_equal(final.started[0].kind, EVENT_FINAL);
    assert_int_not_equal(final.started[0].series, SERIES_STANDING);
    assert_int_equal(wake_at(end).started_count, 0);
    assert_int_equal(started_at("2027-02-01T12:00Z"), 0);
}

static void a_close_missed_while_down_starts_the_final_and_no_night(void **state)
{
    config.schedule.closes_at = moment("2027-01-05T18:00Z");
    started_at("2027-01-01T12:00Z");
    struct agenda agenda = wake_at(moment("2027-01-09T12:00Z"));
    assert_int_equal(agenda.started_count, 1);
    assert_int_equal(agenda.started[0].kind, EVENT_FINAL);
}

static void idle_days_count_from_the_last_new_version_and_yield_to_a_closing_time(void **state)
{
    config.schedule.close_after_idle_days = 3;
    assert_int_equal(wake_at(moment("2027-01-01T12:00Z")).closes_at, moment("2027-01-04T12:00Z"));
    metadata_set(&db, METADATA_LAST_SUBMISSION, moment("2027-01-03T09:00Z"));
    int64_t end = moment("2027-01-06T09:00Z");
    config.schedule.closes_at = end - HOUR;
    assert_int_equal(closing_of_schedule(&db, &config), end - HOUR);
    config.schedule.closes_at = end + HOUR;
    assert_false(wake_at(end - 1).is_closed);
    struct agenda agenda = wake_at(end);
    assert_true(agenda.is_closed);
    assert_int_equal(agenda.started[0].kind, EVENT_FINAL);
}

static void moving_the_end_reopens_the_contest_until_another_final(void **state)
{
    config.schedule.closes_at = moment("2027-01-02T18:00Z");
    struct agenda first = wake_at(config.schedule.closes_at);
    config.schedule.closes_at = moment("2027-01-09T18:00Z");
    assert_false(wake_at(moment("2027-01-03T12:00Z")).is_closed);
    struct agenda second = wake_at(config.schedule.closes_at);
    assert_int_equal(second.started[0].kind, EVENT_FINAL);
    assert_int_equal(second.started[0].series, first.started[0].series);
}

static struct submission receive_at(int64_t arrived_at)
{
    struct submission submission = {
        .account.id = ACCOUNT_ORGANISER, .game = game_called("spacewar"), .arrived_at = arrived_at};
    submissions_add(&db, &submission, &(struct source){0});
    return submission;
}

static void assert_waits_for_what_came_before(int64_t due)
{
    struct agenda agenda = {0};
    schedule_catch_up(&db, &config, due + HOUR, due - 1, &agenda);
    assert_true(agenda.is_waiting && agenda.started_count == 0);

    struct submission in_time = receive_at(due - 1);
    receive_at(due);
    agenda = wake_at(due + HOUR);
    assert_true(agenda.is_waiting && agenda.started_count == 0);
    submissions_decide(&db, &in_time, json_null());
    agenda = wake_at(due + HOUR);
    assert_true(!agenda.is_waiting && agenda.started_count == 1);
}

static void a_night_waits_for_what_arrived_before_it_and_for_nothing_later(void **state)
{
    assert_waits_for_what_came_before(wake_at(moment("2027-01-01T12:00Z")).next_run);
}

static void the_final_waits_for_what_arrived_before_it_and_for_nothing_later(void **state)
{
    config.schedule.closes_at = moment("2027-01-02T18:00Z");
    assert_waits_for_what_came_before(config.schedule.closes_at);
}

static void periods_follow_the_clock_and_give_way_to_a_night(void **state)
{
    config.schedule.every_minutes = 10;
    assert_int_equal(wake_at(moment("2027-01-01T12:03Z")).next_run, moment("2027-01-01T12:10Z"));
    assert_int_equal(started_at("2027-01-01T12:09Z"), 0);
    assert_int_equal(wake_at(moment("2027-01-01T12:10Z")).started[0].kind, EVENT_PERIODIC);
    assert_int_equal(started_at("2027-01-01T12:11Z"), 0);
    assert_int_equal(started_at("2027-01-01T18:00Z"), 1);
    struct agenda both = start_at(moment("2027-01-02T02:30+01:00"));
    assert_int_equal(both.started_count, 1);
    assert_int_equal(both.started[0].kind, EVENT_NIGHTLY);
    assert_int_equal(started_at("2027-01-02T02:40+01:00"), 0);
}

static void a_period_waits_for_what_arrived_before_it_and_for_nothing_later(void **state)
{
    config.schedule.every_minutes = 120;
    assert_waits_for_what_came_before(wake_at(moment("2027-01-01T12:00Z")).next_run);
}

static int64_t add_round(const char *name, const char *deadline)
{
    struct round *round = &config.schedule.rounds[config.schedule.round_count++];
    snprintf(round->name, sizeof round->name, "%s", name);
    return round->deadline = moment(deadline);
}

static void a_round_waits_for_what_arrived_before_it_and_for_nothing_later(void **state)
{
    config.schedule.nightly = false;
    assert_waits_for_what_came_before(add_round("One", "2027-01-02T18:00Z"));
}

static void rounds_missed_while_down_are_played_in_order_and_then_the_final(void **state)
{
    add_round("One", "2027-01-02T18:00Z");
    int64_t end = config.schedule.closes_at = add_round("Two", "2027-01-09T18:00Z");
    struct agenda agenda = wake_at(end + HOUR);
    assert_true(!agenda.is_waiting && agenda.started_count == 3);
    assert_string_equal(agenda.started[0].round_name, "One");
    assert_string_equal(agenda.started[1].round_name, "Two");
    assert_int_equal(agenda.started[2].kind, EVENT_FINAL);
    assert_int_equal(wake_at(end + HOUR).started_count, 0);
}

static void an_extension_delays_the_final_and_reopens_the_contest_for_nobody_else(void **state)
{
    int64_t end = config.schedule.closes_at = moment("2027-01-02T18:00Z");
    const struct game *game = registry_game(0);
    struct round_record close;
    wake_at(end - HOUR);
    assert_true(rounds_find_close(&db, game, &close));
    rounds_extend(&db, ACCOUNT_ORGANISER, close.id, end + HOUR);
    struct agenda agenda = wake_at(end + HOUR - 1);
    assert_true(agenda.is_closed && agenda.started_count == 0);
    assert_int_equal(agenda.next_look, end + HOUR);
    assert_int_equal(closing_time_of(&db, &config, game, ACCOUNT_ORGANISER), end + HOUR);
    assert_int_equal(closing_time_of(&db, &config, game, ACCOUNT_HOUSE), end);
    assert_int_equal(start_at(end + HOUR).started[0].kind, EVENT_FINAL);

    /* One that is given while the final runs has another follow it, but only if it is used. */
    rounds_extend(&db, ACCOUNT_ORGANISER, close.id, end + 2L * HOUR);
    assert_int_equal(wake_at(end + HOUR + 1).started_count, 0);
    assert_int_equal(wake_at(end + 2L * HOUR).started_count, 0);
    rounds_extend(&db, ACCOUNT_ORGANISER, close.id, end + 3L * HOUR);
    struct entry late = add_bot_of(ACCOUNT_ORGANISER, "spacewar", "Late");
    fields_note_change(&db, &late, end + 2L * HOUR);
    assert_int_equal(wake_at(end + 3L * HOUR).started[0].entrant_count, 3);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

static void a_fraction_of_a_second_is_rounded_up(void **state)
{
    int64_t parsed;
    assert_int_equal(moment("2027-03-01T18:00:00.000Z"), moment("2027-03-01T18:00Z"));
    assert_int_equal(moment("2027-03-01T17:59:59.999Z"), moment("2027-03-01T18:00Z"));
    assert_int_equal(moment("2027-03-01 18:59:59,000001+01:00"), moment("2027-03-01T18:00Z"));
    assert_false(calendar_parse_moment("2027-03-01T18:00.5Z", &parsed));
    assert_false(calendar_parse_moment("2027-03-01T18:00:00.Z", &parsed));
    assert_false(calendar_parse_moment("2027-03-01T18:00:00.000", &parsed));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_date_that_skips_half_past_two_has_its_run_at_three),
        TEST(the_date_that_has_half_past_two_twice_runs_at_the_first),
        TEST(a_fraction_of_a_second_is_rounded_up),
        TEST(a_year_has_a_run_for_each_date_in_any_zone),
        TEST(nights_missed_while_down_are_made_up_by_one_run),
        TEST(a_clock_set_back_does_not_repeat_a_date),
        TEST(a_night_that_is_moved_to_later_today_runs_today),
        TEST(a_clock_that_was_years_ahead_does_not_stop_the_nights),
        TEST(a_game_is_skipped_unless_it_is_enabled_and_has_two_entrants),
        TEST(nights_do_not_pile_up_behind_one_that_is_still_running),
        TEST(nothing_is_planned_with_nights_turned_off),
        TEST(the_close_starts_final_standings_once_and_on_fresh_seeds),
        TEST(a_close_missed_while_down_starts_the_final_and_no_night),
        TEST(idle_days_count_from_the_last_new_version_and_yield_to_a_closing_time),
        TEST(moving_the_end_reopens_the_contest_until_another_final),
        TEST(a_night_waits_for_what_arrived_before_it_and_for_nothing_later),
        TEST(the_final_waits_for_what_arrived_before_it_and_for_nothing_later),
        TEST(periods_follow_the_clock_and_give_way_to_a_night),
        TEST(a_period_waits_for_what_arrived_before_it_and_for_nothing_later),
        TEST(a_round_waits_for_what_arrived_before_it_and_for_nothing_later),
        TEST(rounds_missed_while_down_are_played_in_order_and_then_the_final),
        TEST(an_extension_delays_the_final_and_reopens_the_contest_for_nobody_else),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

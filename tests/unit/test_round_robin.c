/* Which runs a round robin asks for, and what it makes of their results. */
#include "engine/ranking/round_robin.h"
#include "tests/unit/unit.h"

enum { GAMES = 3, MOST_ENTRANTS = 8, MOST_FIXTURES = GAMES * MOST_ENTRANTS * MOST_ENTRANTS };

/* All that a round robin reads of a game. */
static const struct game duel = {.name = "duel", .seats = 2};
static const struct game solo = {.name = "solo", .seats = 1};

/* A bot's source is one character. A digit scores its value, and W trips the watchdog. */
struct league {
    struct setting setting;
    struct source sources[MOST_ENTRANTS];
    struct entrant entrants[MOST_ENTRANTS];
    struct round_robin robin;
    struct fixture fixtures[MOST_FIXTURES];
    size_t fixture_count;
};

static struct league *league_create(const struct game *game, const char *bots, size_t focus)
{
    struct league *league = memory_zeroed(1, sizeof *league);
    league->setting.rules.game = game;
    for (size_t i = 0; bots[i]; i++) {
        source_init(&league->sources[i], &bots[i], 1);
        league->entrants[i].source = &league->sources[i];
    }
    round_robin_init(&league->robin, &(struct plan){game, GAMES},
                     (struct field_of_play){league->entrants, strlen(bots), .focus = focus});
    return league;
}

static void league_destroy(struct league *league)
{
    round_robin_finish(&league->robin);
    for (size_t i = 0; i < MOST_ENTRANTS; i++)
        source_finish(&league->sources[i]);
    free(league);
}

static const struct fixture *take(struct league *league)
{
    struct fixture *fixture = &league->fixtures[league->fixture_count];
    if (!round_robin_next(&league->robin, fixture))
        return NULL;
    league->fixture_count++;
    return fixture;
}

static void play(struct league *league, const struct fixture *fixture)
{
    struct job job = round_robin_job(&league->robin, fixture, &league->setting);
    struct run run = {0};
    for (int seat = 0; seat < job_game(&job)->seats; seat++) {
        char bot = job.sources[seat]->text.data[0];
        run.finishes[seat] = (struct finish){{bot - '0'}, bot == 'W' ? FORFEIT_WATCHDOG : 0};
    }
    round_robin_settle(&league->robin, fixture, &run);
}

static struct league *play_out(struct league *league)
{
    for (const struct fixture *fixture; (fixture = take(league));)
        play(league, fixture);
    assert_int_equal(league->robin.done, league->robin.total);
    return league;
}

static void assert_record(const struct league *league, size_t bot, size_t opponent, uint32_t wins,
                          uint32_t losses, uint32_t draws)
{
    struct tally tally;
    round_robin_tally(&league->robin, &tally);
    struct record record = tally_get(&tally, bot, opponent);
    tally_finish(&tally);
    assert_int_equal(record.wins, wins);
    assert_int_equal(record.losses, losses);
    assert_int_equal(record.draws, draws);
}

static void every_pair_plays_its_games_each_way(void **state)
{
    struct league *league = play_out(league_create(&duel, "2413", NO_FOCUS));
    int meetings[4][4] = {0};
    for (size_t i = 0; i < league->fixture_count; i++)
        meetings[league->fixtures[i].players[0]][league->fixtures[i].players[1]]++;
    for (size_t a = 0; a < 4; a++)
        for (size_t b = 0; b < 4; b++)
            assert_int_equal(meetings[a][b], a == b ? 0 : GAMES);
    assert_int_equal(league->robin.total, 4 * 3 * GAMES);
    assert_record(league, 0, 1, 0, 2 * GAMES, 0);
    assert_record(league, 3, 2, 2 * GAMES, 0, 0);
    league_destroy(league);
}

static void lone_runs_are_played_once_and_compared_in_pairs(void **state)
{
    struct league *league = play_out(league_create(&solo, "2412", NO_FOCUS));
    assert_int_equal(league->fixture_count, 3 * 2 * GAMES);
    assert_record(league, 0, 1, 0, 2 * GAMES, 0);
    assert_record(league, 3, 2, 2 * GAMES, 0, 0);
    assert_record(league, 0, 3, 0, 0, 0);
    league_destroy(league);
}

static void results_may_come_in_any_order_and_count_once(void **state)
{
    struct stream dice = dice_from("order");
    for (int i = 0; i < 20; i++) {
        struct league *league = league_create(i % 2 ? &duel : &solo, "1234", NO_FOCUS);
        while (take(league))
            continue;
        for (int left = 1000; left > 0; left--)
            play(league, &league->fixtures[roll(&dice, league->fixture_count)]);
        assert_int_equal(league->robin.done, league->robin.total);
        for (size_t a = 0; a < 4; a++)
            for (size_t b = 0; b < a; b++)
                assert_record(league, a, b, 2 * GAMES, 0, 0);
        league_destroy(league);
    }
}

static void a_fixture_settled_beforehand_is_not_handed_out(void **state)
{
    struct league *league = league_create(&duel, "12", NO_FOCUS);
    play(league, &(struct fixture){{1, 0}, 2});
    play(league, &(struct fixture){{1, 0}, GAMES}); /* beyond the last round */
    play_out(league);
    assert_int_equal(league->fixture_count, 2 * GAMES - 1);
    assert_record(league, 1, 0, 2 * GAMES, 0, 0);
    league_destroy(league);
}

static void a_run_that_we_failed_to_play_counts_for_nobody(void **state)
{
    for (int i = 0; i < 2; i++) {
        struct league *league = league_create(i ? &duel : &solo, "12", NO_FOCUS);
        round_robin_settle(&league->robin, take(league), NULL);
        play_out(league);
        assert_int_equal(league->robin.voided, 1);
        assert_record(league, 1, 0, 2 * GAMES - 1, 0, 0);
        league_destroy(league);
    }
}

static void entrants_with_one_source_share_their_runs(void **state)
{
    struct league *league = play_out(league_create(&duel, "2122", NO_FOCUS));
    assert_int_equal(league->fixture_count, 2 * GAMES); /* 2 v 1 and 1 v 2 */
    assert_int_equal(league->robin.total, 4 * 3 * GAMES);
    assert_record(league, 0, 1, 2 * GAMES, 0, 0);
    assert_record(league, 3, 1, 2 * GAMES, 0, 0);
    assert_record(league, 0, 3, 0, 0, 0);
    league_destroy(league);
}

static void a_focus_wants_only_its_own_matches(void **state)
{
    struct league *league = play_out(league_create(&duel, "1234", 2));
    assert_int_equal(league->fixture_count, 3 * 2 * GAMES);
    assert_record(league, 2, 0, 2 * GAMES, 0, 0);
    assert_record(league, 2, 3, 0, 2 * GAMES, 0);
    assert_record(league, 0, 1, 0, 0, 0);
    league_destroy(league);
}

static void a_focus_meets_others_copies_once_and_never_its_own(void **state)
{
    struct league *league = play_out(league_create(&duel, "21122", 3));
    assert_int_equal(league->robin.total, 4 * 2 * GAMES);
    assert_record(league, 3, 0, 0, 0, 0);
    assert_record(league, 3, 2, 2 * GAMES, 0, 0);
    league_destroy(league);
}

static void a_bot_that_keeps_tripping_the_watchdog_is_benched_and_loses_all(void **state)
{
    for (int i = 0; i < 2; i++) {
        struct league *league = play_out(league_create(i ? &duel : &solo, "1W2", NO_FOCUS));
        assert_int_equal(league->fixture_count, (i ? 2 : 4) * GAMES + BENCHING_TRIPS);
        assert_true(round_robin_is_benched(&league->robin, 1));
        assert_false(round_robin_is_benched(&league->robin, 0));
        assert_record(league, 1, 0, 0, 2 * GAMES, 0);
        assert_record(league, 2, 0, 2 * GAMES, 0, 0);
        league_destroy(league);
    }
}

static void a_field_of_copies_has_nothing_to_play(void **state)
{
    struct league *league = play_out(league_create(&duel, "WW", NO_FOCUS));
    assert_int_equal(league->fixture_count, 0);
    assert_record(league, 0, 1, 0, 0, 0);
    league_destroy(league);
}

static void the_two_ways_of_a_pair_share_a_seed_and_nothing_else_does(void **state)
{
    struct league *league = league_create(&duel, "123", NO_FOCUS);
    struct digest key = digest_of("key", 3);
    struct seed seeds[MOST_FIXTURES];
    for (const struct fixture *a; (a = take(league));) {
        struct job job = round_robin_job(&league->robin, a, &league->setting);
        struct seed *seed = &seeds[a - league->fixtures];
        *seed = seed_derive(&key, 0, a->leg, &job);
        for (const struct fixture *b = league->fixtures; b < a; b++) {
            bool is_return = a->leg == b->leg && a->players[0] == b->players[1] &&
                             a->players[1] == b->players[0];
            assert_int_equal(strcmp(seed->text, seeds[b - league->fixtures].text) == 0, is_return);
        }
    }
    assert_int_equal(league->fixture_count, 3 * 2 * GAMES);
    league_destroy(league);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_plays_its_games_each_way),
        cmocka_unit_test(lone_runs_are_played_once_and_compared_in_pairs),
        cmocka_unit_test(results_may_come_in_any_order_and_count_once),
        cmocka_unit_test(a_fixture_settled_beforehand_is_not_handed_out),
        cmocka_unit_test(a_run_that_we_failed_to_play_counts_for_nobody),
        cmocka_unit_test(entrants_with_one_source_share_their_runs),
        cmocka_unit_test(a_focus_wants_only_its_own_matches),
        cmocka_unit_test(a_focus_meets_others_copies_once_and_never_its_own),
        cmocka_unit_test(a_bot_that_keeps_tripping_the_watchdog_is_benched_and_loses_all),
        cmocka_unit_test(a_field_of_copies_has_nothing_to_play),
        cmocka_unit_test(the_two_ways_of_a_pair_share_a_seed_and_nothing_else_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

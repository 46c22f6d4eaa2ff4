/* Deals, and what their tables add up to, for seeded fields of every shape. */
#include "engine/ranking/leaderboard.h"
#include "tests/unit/unit.h"

#include <stdio.h>

enum { MOST_BOTS = 200 };

struct field {
    struct game game;
    struct plan plan;
    size_t count;
    struct source sources[MOST_BOTS];
    struct entrant entrants[MOST_BOTS];
    struct round_robin robin;
};

static uint32_t between(struct stream *dice, uint32_t least, uint32_t most)
{
    return least + (uint32_t)(stream_bits(dice) % (most - least + 1));
}

/* An owner has up to `most_owned` bots. */
static struct field *field_create(struct stream *dice, size_t count, int seats, uint32_t most_owned)
{
    struct field *field = memory_zeroed(1, sizeof *field);
    field->game = (struct game){.name = "table", .seats = seats};
    field->plan = (struct plan){&field->game, between(dice, 1, 3)};
    field->plan.shuffle = stream_bits(dice);
    field->count = count;
    for (size_t i = 0, left = 0, owner = 0; i < count; i++, left--) {
        owner += left == 0;
        left = left ? left : between(dice, 1, most_owned);
        uint64_t hash = stream_bits(dice);
        memcpy(&field->sources[i].hash, &hash, sizeof hash);
        field->entrants[i] =
            (struct entrant){.source = &field->sources[i], .seniority = (int64_t)i};
        snprintf(field->entrants[i].name, NAME_SIZE, "bot%zu", i);
        snprintf(field->entrants[i].owner, NAME_SIZE, "owner%zu", owner);
    }
    return field;
}

static struct field *any_field(struct stream *dice, uint32_t most_owned)
{
    uint32_t count = between(dice, 3, between(dice, 3, MOST_BOTS));
    uint32_t seats = between(dice, 3, count < GAME_MAX_SEATS ? count : GAME_MAX_SEATS);
    struct field *field = field_create(dice, count, (int)between(dice, 3, seats), most_owned);
    if (between(dice, 0, 2) == 0) {
        field->game.seats = between(dice, 0, 1) ? 2 : field->game.seats;
        plan_limit(&field->plan, count, between(dice, 1, 3));
    }
    return field;
}

static const struct deal *begin(struct field *field, size_t removed, size_t focus)
{
    round_robin_finish(&field->robin);
    round_robin_init(
        &field->robin, &field->plan,
        (struct field_of_play){field->entrants, field->count - removed, removed, focus});
    return &field->robin.tables.deal;
}

static void field_destroy(struct field *field)
{
    round_robin_finish(&field->robin);
    free(field);
}

static const struct entrant *seated(const struct field *field, uint32_t table, int seat)
{
    return field->robin.players[deal_table(&field->robin.tables.deal, table)[seat]].entrant;
}

static uint32_t spread_of(const uint32_t counts[], size_t size)
{
    uint32_t least = UINT32_MAX;
    uint32_t most = 0;
    for (size_t i = 0; i < size; i++) {
        least = counts[i] < least ? counts[i] : least;
        most = counts[i] > most ? counts[i] : most;
    }
    return most - least;
}

static void assert_owners_apart(const struct field *field)
{
    const struct deal *deal = &field->robin.tables.deal;
    for (uint32_t table = 0; table < deal->count; table++)
        for (int a = 0; a < deal->seats; a++)
            for (int b = 0; b < a; b++)
                assert_string_not_equal(seated(field, table, a)->owner,
                                        seated(field, table, b)->owner);
}

static void assert_even_play(const struct field *field)
{
    const struct deal *deal = &field->robin.tables.deal;
    uint32_t plays[MOST_BOTS] = {0};
    uint32_t(*seats)[GAME_MAX_SEATS] = memory_zeroed(MOST_BOTS, sizeof *seats);
    for (uint32_t table = 0; table < deal->count; table++) {
        for (int seat = 0; seat < deal->seats; seat++) {
            plays[deal_table(deal, table)[seat]]++;
            seats[deal_table(deal, table)[seat]][seat]++;
        }
    }
    assert_int_equal(deal->count, plan_runs(&field->plan, field->count, false));
    assert_in_range(spread_of(plays, field->count), 0, 1);
    assert_within(plays[0], plan_runs_per_bot(&field->plan, field->count), 1.999);
    for (size_t bot = 0; bot < field->count; bot++)
        assert_in_range(spread_of(seats[bot], (size_t)deal->seats), 0, 1);
    free(seats);
}

static void all_play_equally_in_even_seats_and_no_owner_twice(void **state)
{
    struct stream dice = dice_from("even");
    int outcomes[3] = {0};
    for (int i = 0; i < 400; i++) {
        struct field *field = any_field(&dice, between(&dice, 1, 4));
        const struct deal *deal = begin(field, 0, NO_FOCUS);
        size_t owners = deal_count_owners(field->entrants, field->count);
        outcomes[deal->owners]++;
        if (deal->seats > 2)
            assert_int_equal(deal->owners == OWNERS_TOGETHER, owners < (size_t)deal->seats);
        if (deal->seats > 2 && deal->owners != OWNERS_TOGETHER)
            assert_owners_apart(field);
        if (deal->owners != OWNERS_IN_TURNS)
            assert_even_play(field);
        field_destroy(field);
    }
    assert_true(outcomes[0] > 100 && outcomes[1] > 10 && outcomes[2] > 10);
}

static void bots_that_take_turns_all_play_and_about_equally(void **state)
{
    struct stream dice = dice_from("turns");
    for (int i = 0; i < 200; i++) {
        struct field *field = field_create(&dice, between(&dice, 30, 100), 3, between(&dice, 2, 6));
        size_t owners = deal_count_owners(field->entrants, field->count);
        field->game.seats = owners < GAME_MAX_SEATS ? (int)owners : GAME_MAX_SEATS;
        plan_limit(&field->plan, field->count, i % 3);
        const struct deal *deal = begin(field, 0, NO_FOCUS);
        uint32_t plays[MOST_BOTS] = {0};
        for (size_t seat = 0; seat < deal->count * (size_t)deal->seats; seat++)
            plays[deal->players[seat]]++;
        for (size_t first = 0, end = 0; first < field->count; first = end) {
            while (end < field->count &&
                   entrants_have_one_owner(&field->entrants[first], &field->entrants[end]))
                end++;
            assert_in_range(spread_of(plays + first, end - first), 0, 1);
        }
        for (size_t bot = 0; bot < field->count; bot++)
            assert_true(plays[bot] > 0);
        field_destroy(field);
    }
}

static void two_bots_meet_twice_the_games_on_average(void **state)
{
    struct stream dice = dice_from("meetings");
    struct field *field = field_create(&dice, 30, 4, 1);
    field->plan.games = 50;
    begin(field, 0, NO_FOCUS);
    for (struct fixture table; round_robin_next(&field->robin, &table);)
        round_robin_settle(&field->robin, &table, &(struct run){0});
    double sum = 0;
    for (size_t other = 1; other < field->count; other++) {
        uint32_t meetings = round_robin_record(&field->robin, 0, other).draws;
        assert_in_range(meetings, 60, 140);
        sum += meetings;
    }
    assert_within(sum / 29, 100, 0.11);
    field_destroy(field);
}

/* A function of who sits where. Every seventh bot forfeits at times, and `hog` trips. */
static struct run play(const struct field *field, const struct fixture *table, size_t hog)
{
    struct run run = {0};
    for (int seat = 0; seat < field->game.seats; seat++) {
        size_t bot = (size_t)(seated(field, table->leg, seat)->source - field->sources);
        uint64_t luck = (bot * 31 + table->leg + table->benched % 1009) * 2654435761 >> 8;
        run.finishes[seat].score.points = (int64_t)(luck % 5);
        run.finishes[seat].forfeit = table->benched & seat_bit(seat) ? FORFEIT_LOAD
                                     : bot == hog                    ? FORFEIT_WATCHDOG
                                     : bot % 7 == 0 && luck % 3 == 0 ? FORFEIT_FUEL
                                                                     : FORFEIT_NONE;
    }
    return run;
}

/* With so many under way at once, which end in any order. */
static void play_out(struct field *field, size_t hog, uint32_t workers, struct stream *dice)
{
    struct fixture playing[16];
    for (uint32_t count = 0;; count--) {
        while (count < workers && round_robin_next(&field->robin, &playing[count]))
            count++;
        if (count == 0)
            break;
        struct fixture *table = &playing[between(dice, 0, count - 1)];
        struct run run = play(field, table, hog);
        round_robin_settle(&field->robin, table, &run);
        *table = playing[count - 1];
    }
    assert_int_equal(field->robin.done, field->robin.total);
    assert_int_equal(field->robin.voided, 0);
}

/* Between the players, from the tables as they stand in the end. */
static void add_up(const struct field *field, size_t hog, struct tally *tally)
{
    const struct round_robin *robin = &field->robin;
    tally_init(tally, robin->dealt_count);
    for (uint32_t leg = 0; leg < robin->legs; leg++) {
        struct fixture table = round_robin_table(robin, leg);
        struct run run = play(field, &table, hog);
        const uint32_t *players = round_robin_seated(robin, &table);
        for (int a = 0; a < robin->game->seats; a++) {
            for (int b = 0; b < a; b++) {
                if (players[a] == players[b])
                    continue;
                int benching = (int)(table.benched >> b & 1) - (int)(table.benched >> a & 1);
                struct record record = tally_get(tally, players[a], players[b]);
                record_count(&record, benching
                                          ? benching
                                          : finish_compare(&run.finishes[a], &run.finishes[b]));
                tally_set(tally, players[a], players[b], record);
            }
        }
    }
}

static void assert_same_record(struct record a, struct record b)
{
    assert_memory_equal(&a, &b, sizeof a);
}

static void assert_adds_up(const struct field *field, size_t hog)
{
    const struct round_robin *robin = &field->robin;
    struct tally tally;
    add_up(field, hog, &tally);
    struct standing *standings = leaderboard_rank(robin, ORDER_RATING, false);
    for (const struct standing *row = standings; row < standings + robin->entrant_count; row++) {
        uint32_t player = robin->player_of[row->bot];
        struct record total = {0};
        for (size_t other = 0; other < robin->entrant_count; other++) {
            uint32_t opponent = robin->player_of[other];
            struct record record =
                player == opponent ? (struct record){0} : tally_get(&tally, player, opponent);
            assert_same_record(round_robin_record(robin, row->bot, other), record);
            if (!round_robin_original(robin, other))
                total = record_sum(total, record);
        }
        assert_same_record(row->record, total);
        assert_true(!round_robin_is_benched(robin, row->bot) || total.wins == 0);
    }
    free(standings);
    tally_finish(&tally);
}

static void tables_add_up_with_forfeits_copies_benchings_and_removals(void **state)
{
    struct stream dice = dice_from("sums");
    int benchings = 0;
    for (int i = 0; i < 60; i++) {
        struct field *field = any_field(&dice, 3);
        size_t hog = between(&dice, 0, (uint32_t)field->count);
        for (size_t copy = 2; copy < field->count; copy += between(&dice, 1, 20))
            field->entrants[copy].source = field->entrants[between(&dice, 0, 1)].source;
        begin(field, between(&dice, 0, 1), NO_FOCUS);
        play_out(field, hog, between(&dice, 1, 16), &dice);
        assert_adds_up(field, hog);
        benchings += hog < field->robin.entrant_count && round_robin_is_benched(&field->robin, hog);
        field_destroy(field);
    }
    assert_true(benchings > 20);
}

static uint32_t *copy_tables(const struct deal *deal)
{
    return memory_copy(deal->players, deal->count, (size_t)deal->seats * sizeof(uint32_t));
}

static void a_latecomer_or_a_new_source_leaves_the_tables_as_they_were(void **state)
{
    struct stream dice = dice_from("late");
    for (int i = 0; i < 50; i++) {
        struct field *field =
            field_create(&dice, between(&dice, 20, 60), (int)between(&dice, 3, 6), 2);
        struct entrant *last = &field->entrants[--field->count];
        const struct deal *deal = begin(field, 0, NO_FOCUS);
        size_t tables = deal->count;
        uint32_t *before = copy_tables(deal);
        field->sources[0].hash.bytes[0]++;
        field->count++;
        last->is_late = true;
        strcpy(last->owner, "late");
        begin(field, 0, NO_FOCUS);
        assert_memory_equal(deal->players, before, tables * (size_t)deal->seats * sizeof *before);
        assert_int_equal(deal->count - tables, plan_runs(&field->plan, field->count, true));
        assert_owners_apart(field);
        free(before);
        field_destroy(field);
    }
}

static void a_newcomer_has_each_seat_in_turn_and_meets_the_other_owners(void **state)
{
    struct stream dice = dice_from("newcomer");
    for (int i = 0; i < 50; i++) {
        struct field *field =
            field_create(&dice, between(&dice, 30, 60), (int)between(&dice, 3, 8), 3);
        const struct deal *deal = begin(field, 0, 0);
        for (uint32_t table = 0; table < deal->count; table++)
            assert_ptr_equal(seated(field, table, (int)table % deal->seats), &field->entrants[0]);
        assert_owners_apart(field);
        play_out(field, MOST_BOTS, 2, &dice);
        for (size_t other = 1; other < field->count; other++)
            assert_int_equal(record_matches(round_robin_record(&field->robin, 0, other)) == 0,
                             entrants_have_one_owner(&field->entrants[0], &field->entrants[other]));
        field_destroy(field);
    }
}

/* A stored tournament's matches are found through its deal. */
static void deals_never_change(void **state)
{
    struct stream dice = dice_from("for good");
    uint64_t sum = 0;
    for (int i = 0; i < 100; i++) {
        struct field *field = any_field(&dice, 1 + (uint32_t)i % 4);
        field->entrants[2].is_late = i % 3 == 0;
        const struct deal *deal = begin(field, 0, i % 5 ? NO_FOCUS : 1);
        for (size_t seat = 0; seat < deal->count * (size_t)deal->seats; seat++)
            sum = sum * 1000003 + deal->players[seat];
        field_destroy(field);
    }
    assert_int_equal(sum, UINT64_C(0xea97fad10f5edfd3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_play_equally_in_even_seats_and_no_owner_twice),
        cmocka_unit_test(bots_that_take_turns_all_play_and_about_equally),
        cmocka_unit_test(two_bots_meet_twice_the_games_on_average),
        cmocka_unit_test(tables_add_up_with_forfeits_copies_benchings_and_removals),
        cmocka_unit_test(a_latecomer_or_a_new_source_leaves_the_tables_as_they_were),
        cmocka_unit_test(a_newcomer_has_each_seat_in_turn_and_meets_the_other_owners),
        cmocka_unit_test(deals_never_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

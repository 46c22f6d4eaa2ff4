/*
 * What engine/game/game.h asks of every game, run on each one in the registry. After a deliberate
 * change to a game, write its playthrough afresh and read the difference:
 *
 *     KOTH_WRITE_PLAYTHROUGHS=1 meson test -C build games
 */
#include "engine/base/compress.h"
#include "engine/match/bot_limits.h"
#include "engine/replay/playback.h"
#include "engine/replay/trace.h"
#include "tests/unit/every_game.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const SEEDS[] = {"1", "2", "", "any text at all"};

static struct run random_run(const struct game *game, const char *seed, chooser *choose)
{
    struct random_play session;
    struct run run = {0};
    random_play_init(&session, game, seed);
    while (random_play_step(&session, choose))
        continue;
    play_record(&session.play, &run);
    random_play_finish(&session);
    return run;
}

static bool verifies(const struct game *game, const char *seed, const struct run *run)
{
    struct rules rules;
    struct error error;
    rules_init(&rules, game);
    bool sound = playback_verify(&rules, seed, run, &error);
    rules_finish(&rules);
    return sound;
}

static void assert_distinct_names(const char *const names[], size_t count)
{
    for (size_t i = 0; i < count; i++) {
        assert_true(names[i] && names[i][0]);
        assert_plain(names[i], strlen(names[i]));
        for (size_t j = 0; j < i; j++)
            assert_string_not_equal(names[i], names[j]);
    }
}

static void its_table_is_within_the_bounds_of_the_interface(void **state)
{
    const struct game *game = *state;
    struct error error;
    assert_ptr_equal(registry_find(game->name, &error), game);
    assert_true(game->title && game->summary && game->step_name && game->version >= 1);
    assert_true(game->games >= 1);
    assert_in_range(game->max_numbers, 0, ORDERS_MAX_NUMBERS);
    assert_in_range(game->seats, 1, GAME_MAX_BUILT_IN_SEATS);
    assert_in_range(game->option_count, 0, GAME_MAX_OPTIONS);
    assert_in_range(game->word_count, 0, GAME_MAX_WORDS);
    assert_in_range(game->action_size, 1, ACTION_MAX_SIZE);
    assert_in_range(game->field_count, 1, GAME_MAX_FIELDS);
    assert_in_range(game->hashed_field_count, 1, game->field_count);
    assert_distinct_names(game->seat_names, (size_t)game->seats);
    assert_distinct_names(game->words, game->word_count);
    assert_distinct_names(game->fields, game->field_count);
    for (size_t i = 0; i < game->option_count; i++) {
        assert_ptr_equal(rules_find_option(game, game->options[i].name, &error), &game->options[i]);
        assert_non_null(game->options[i].summary);
    }
    struct limits limits = limits_default();
    for (const struct game_limit *limit = game->limits; limit && limit->name; limit++)
        assert_true(limits_set(&limits, limit->name, limit->value, &error));
}

static void random_play_ends_and_repeats_for_its_seed_alone(void **state)
{
    struct digest previous = {0};
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        struct run first = random_run(*state, SEEDS[i], choose_orders);
        struct run second = random_run(*state, SEEDS[i], choose_orders);
        assert_true(first.steps > 0);
        assert_true(digest_equal(&first.hash, &second.hash));
        assert_false(digest_equal(&first.hash, &previous));
        previous = first.hash;
        run_finish(&first);
        run_finish(&second);
    }
}

static void an_action_decodes_to_orders_that_encode_to_it(void **state)
{
    const struct game *game = *state;
    struct stream dice = dice_from("orders");
    for (int i = 0; i < 5000; i++) {
        struct action action = {0};
        struct action again = {0};
        struct orders orders;
        choose_orders(game, &dice, &action);
        game_decode(game, &action, &orders);
        game_encode(game, &orders, &again);
        assert_memory_equal(&action, &again, sizeof action);
        for (size_t unused = game->action_size; unused < ACTION_MAX_SIZE; unused++)
            assert_int_equal(action.bytes[unused], 0);
    }
}

static void the_last_of_the_most_numbers_still_counts(void **state)
{
    const struct game *game = *state;
    struct stream dice = dice_from("long");
    bool has_counted = game->max_numbers == 0;
    for (int i = 0; i < 100 && !has_counted; i++) {
        struct orders orders = {0};
        struct action actions[2] = {0};
        while (orders.count < game->max_numbers)
            orders_add_number(&orders, random_number(&dice), game->max_numbers);
        game_encode(game, &orders, &actions[0]);
        orders.items[orders.count - 1].number = random_number(&dice);
        game_encode(game, &orders, &actions[1]);
        has_counted = memcmp(&actions[0], &actions[1], sizeof actions[0]) != 0;
    }
    assert_true(has_counted);
}

static void no_orders_encode_to_zero(void **state)
{
    const struct game *game = *state;
    struct action action = {0};
    game->encode(&(struct orders){0}, &action);
    assert_memory_equal(&action, &(struct action){0}, sizeof action);
}

static void any_bytes_decode_to_orders_that_a_bot_could_give(void **state)
{
    const struct game *game = *state;
    struct stream dice = dice_from("bytes");
    for (int i = 0; i < 5000; i++) {
        struct action action = {0};
        struct orders orders;
        bool seen[GAME_MAX_WORDS] = {0};
        choose_bytes(game, &dice, &action);
        game_decode(game, &action, &orders);
        assert_in_range(orders.count, 0, ORDERS_MAX);
        assert_in_range(orders.number_count, 0, game->max_numbers);
        for (struct order *order = orders.items; order < orders.items + orders.count; order++) {
            if (order->word == ORDER_NUMBER) {
                assert_true(isfinite(order->number));
                continue;
            }
            assert_true((size_t)order->word < game->word_count && !seen[order->word]);
            seen[order->word] = true;
        }
    }
}

static void any_bytes_can_be_played(void **state)
{
    for (size_t i = 0; i < COUNT_OF(SEEDS); i++) {
        struct run run = random_run(*state, SEEDS[i], choose_bytes);
        assert_true(verifies(*state, SEEDS[i], &run));
        run_finish(&run);
    }
}

static void assert_same_text(struct buffer *a, struct buffer *b)
{
    assert_string_equal(buffer_text(a), buffer_text(b));
    buffer_finish(a);
    buffer_finish(b);
}

static void a_seat_that_does_not_act_changes_nothing(void **state)
{
    const struct game *game = *state;
    struct random_play session;
    struct play noisy;
    struct stream noise = dice_from("noise");
    random_play_init(&session, game, "turns");
    play_init(&noisy, &session.rules, "turns");
    while (random_play_step(&session, choose_orders)) {
        struct turn turn = game_turn(game, noisy.state);
        assert_true(turn.seats < 1U << game->seats && (turn.seats || !turn.waits));
        for (int seat = 0; seat < game->seats; seat++)
            if (!turn_includes(turn, seat))
                choose_bytes(game, &noise, &session.actions[seat]);
        play_step(&noisy, session.actions);
    }
    struct buffer seen[2] = {0};
    write_fields(game, session.play.state, GAME_SPECTATOR, &seen[0]);
    write_fields(game, noisy.state, GAME_SPECTATOR, &seen[1]);
    assert_same_text(&seen[0], &seen[1]);
    play_finish(&noisy);
    random_play_finish(&session);
}

/* A copy shows its seat what the game does, and its bytes are a copy that plays on in the same way.
 */
static void check_copy(const struct game *game, const void *state, int seat)
{
    size_t size = game->forward_model->measure(state, seat).size;
    void *copies[] = {copy_for(game, state, seat), memory_zeroed(1, size)};
    struct buffer seen[2] = {0};
    memcpy(copies[1], copies[0], size);
    write_fields(game, state, seat, &seen[0]);
    write_fields(game, copies[0], seat, &seen[1]);
    assert_same_text(&seen[0], &seen[1]);

    for (int i = 0; i < 2; i++) {
        struct stream dice = dice_from("onwards");
        for (int step = 0; step < 20 && !game->is_over(copies[i]); step++) {
            struct action actions[GAME_MAX_SEATS];
            for (int other = 0; other < game->seats; other++)
                choose_orders(game, &dice, &actions[other]);
            assert_true(game->forward_model->step_fuel(copies[i]) > 0);
            game->step(copies[i], actions, &dice);
        }
        write_fields(game, copies[i], GAME_SPECTATOR, &seen[i]);
        free(copies[i]);
    }
    assert_same_text(&seen[0], &seen[1]);
}

static void a_copy_is_a_game_of_its_own(void **state)
{
    const struct game *game = *state;
    struct random_play session;
    random_play_init(&session, game, "copies");
    do {
        uint32_t steps = session.play.steps;
        for (int seat = 0; game->forward_model && seat < game->seats; seat++)
            if (steps < 20 || steps % 50 == 0)
                check_copy(game, session.play.state, seat);
    } while (random_play_step(&session, choose_orders));

    struct run untouched = random_run(game, "copies", choose_orders);
    struct digest hash = play_hash(&session.play);
    assert_true(digest_equal(&hash, &untouched.hash));
    run_finish(&untouched);
    random_play_finish(&session);
}

static void change_one_action(struct run *run)
{
    struct buffer plain = {0};
    assert_true(decompress_bytes(run->actions.data, run->actions.size, SIZE_MAX, &plain));
    plain.data[plain.size / 2] ^= 1;
    buffer_truncate(&run->actions, 0);
    compress_bytes(plain.data, plain.size, &run->actions);
    buffer_finish(&plain);
}

static void a_recorded_run_plays_back_and_a_tampered_one_does_not(void **state)
{
    struct run run = random_run(*state, "honest", choose_orders);
    assert_true(verifies(*state, "honest", &run));
    assert_false(verifies(*state, "another seed", &run));

    struct run forgeries[] = {run, run, run, run, run};
    forgeries[0].finishes[0].score.points++;
    forgeries[1].finishes[0].forfeit = FORFEIT_FUEL;
    forgeries[2].hash.bytes[0] ^= 1;
    forgeries[3].steps--;
    forgeries[4].actions.size--;
    for (size_t i = 0; i < COUNT_OF(forgeries); i++)
        assert_false(verifies(*state, "honest", &forgeries[i]));

    change_one_action(&run);
    assert_false(verifies(*state, "honest", &run));
    run_finish(&run);
}

/* Writes the fields that differ from those last written, which `shown` keeps. */
static void narrate_fields(const struct play *play, struct buffer shown[], struct buffer *story)
{
    for (size_t field = 0; field < play->game->hashed_field_count; field++) {
        struct buffer value = {0};
        struct json_view json;
        play->game->observe(play->state, GAME_SPECTATOR, field,
                            json_view_init(&json, &value, JSON_HUNDREDTHS));
        if (strcmp(value.data, buffer_text(&shown[field])) != 0)
            buffer_format(story, "    %s = %s\n", play->game->fields[field], value.data);
        buffer_finish(&shown[field]);
        shown[field] = value;
    }
}

/* The first steps, then ever fewer, then the last. */
static void narrate(const struct game *game, struct buffer *story)
{
    struct random_play session;
    const struct play *play = &session.play;
    struct buffer shown[GAME_MAX_FIELDS] = {0};
    random_play_init(&session, game, "playthrough");
    buffer_format(story, "%s, played at random: some of its steps, and the fields that changed.\n",
                  game->title);
    buffer_format(story, "tests/unit/test_games.c says how to write this file.\n\nat the start\n");
    narrate_fields(play, shown, story);
    while (random_play_step(&session, choose_orders)) {
        if ((play->steps & (play->steps - 1)) != 0 && !play_is_over(play))
            continue;
        struct json_view json;
        buffer_format(story, "\nafter %s %" PRIu32 ": ", game->step_name, play->steps - 1);
        struct view *view = json_view_init(&json, story, JSON_HUNDREDTHS);
        view_list(view, (size_t)game->seats);
        for (int seat = 0; seat < game->seats; seat++)
            trace_action(game, &session.actions[seat], view);
        view_close(view);
        buffer_append_byte(story, '\n');
        narrate_fields(play, shown, story);
    }
    struct digest hash = play_hash(play);
    buffer_format(story, "\nhash %s\n", digest_hex(&hash).text);
    for (size_t field = 0; field < GAME_MAX_FIELDS; field++)
        buffer_finish(&shown[field]);
    random_play_finish(&session);
}

static void it_plays_as_its_golden_playthrough_does(void **state)
{
    const struct game *game = *state;
    struct buffer story = {0};
    narrate(game, &story);

    bool rewrite = getenv("KOTH_WRITE_PLAYTHROUGHS") != NULL;
    /* A game whose library is named with the processor has a file for each. */
    const char *processor = game->library ? strstr(game->library, " on ") : NULL;
    char *path =
        processor ? string_format("playthroughs/%s-%s.txt", game->name, processor + strlen(" on "))
                  : string_format("playthroughs/%s.txt", game->name);
    FILE *file = fopen(path, rewrite ? "w+" : "r");
    if (!file)
        fail_msg("cannot open tests/%s: see the top of " __FILE__, path);
    if (rewrite) {
        fputs(story.data, file);
        rewind(file);
    }
    size_t line = 1;
    for (size_t i = 0; i <= story.size; line += story.data[i++] == '\n')
        if (fgetc(file) != (i < story.size ? (uint8_t)story.data[i] : EOF))
            fail_msg("the game departs from tests/%s at line %zu", path, line);
    fclose(file);
    free(path);
    buffer_finish(&story);
}

int main(void)
{
    static const struct CMUnitTest each[] = {
        cmocka_unit_test(its_table_is_within_the_bounds_of_the_interface),
        cmocka_unit_test(random_play_ends_and_repeats_for_its_seed_alone),
        cmocka_unit_test(an_action_decodes_to_orders_that_encode_to_it),
        cmocka_unit_test(no_orders_encode_to_zero),
        cmocka_unit_test(any_bytes_decode_to_orders_that_a_bot_could_give),
        cmocka_unit_test(any_bytes_can_be_played),
        cmocka_unit_test(the_last_of_the_most_numbers_still_counts),
        cmocka_unit_test(a_seat_that_does_not_act_changes_nothing),
        cmocka_unit_test(a_copy_is_a_game_of_its_own),
        cmocka_unit_test(a_recorded_run_plays_back_and_a_tampered_one_does_not),
        cmocka_unit_test(it_plays_as_its_golden_playthrough_does),
    };
    return run_on_every_game(each, COUNT_OF(each), NULL, 0);
}

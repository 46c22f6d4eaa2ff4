/*
 * What engine/game/game.h asks of every game, run on each one in the registry. After a deliberate
 * change to a game, write its playthrough afresh and read the difference:
 *
 *     KOTH_WRITE_PLAYTHROUGHS=1 meson test -C build games
 */
#include "engine/base/compress.h"
#include "engine/game/json_view.h"
#include "engine/games/registry.h"
#include "engine/replay/playback.h"
#include "engine/replay/trace.h"
#include "tests/unit/unit.h"

#include <inttypes.h>
#include <stdio.h>

static const char *const SEEDS[] = {"1", "2", "", "any text at all"};

typedef void chooser(const struct game *game, struct stream *dice, struct action *action);

/* Some of the words, in any order, and now and then a number. */
static struct orders random_orders(const struct game *game, struct stream *dice)
{
    struct orders orders = {0};
    uint32_t used = 0;
    /* The last word is kept rare, since a drastic one would otherwise drown out the rest. */
    size_t reach = game->word_count - (roll(dice, 50) > 0 && game->word_count > 0);
    for (size_t left = roll(dice, game->word_count + 2); left > 0; left--) {
        size_t word = roll(dice, reach + 1);
        if (word == reach)
            orders.items[orders.count++] = (struct order){ORDER_NUMBER, stream_draw(dice) * 4 - 2};
        else if (!(used >> word & 1))
            orders.items[orders.count++] = (struct order){(int)word};
        used |= 1U << word;
    }
    return orders;
}

static void choose_orders(const struct game *game, struct stream *dice, struct action *action)
{
    struct orders orders = random_orders(game, dice);
    game_encode(game, &orders, action);
}

static void choose_bytes(const struct game *game, struct stream *dice, struct action *action)
{
    for (size_t i = 0; i < game->action_size; i++)
        action->bytes[i] = (uint8_t)stream_bits(dice);
}

/* A game under its preset rules, with dice for players. */
struct session {
    struct rules rules;
    struct play play;
    struct stream dice;
    struct action actions[GAME_MAX_SEATS]; /* the latest */
};

static void session_init(struct session *session, const struct game *game, const char *seed)
{
    rules_init(&session->rules, game);
    play_init(&session->play, &session->rules, seed);
    session->dice = dice_from(seed);
}

static void session_finish(struct session *session)
{
    play_finish(&session->play);
    rules_finish(&session->rules);
}

/* False if the game was over. */
static bool session_step(struct session *session, chooser *choose)
{
    if (play_is_over(&session->play))
        return false;
    assert_true(session->play.steps < GAME_MAX_STEPS);
    memset(session->actions, 0, sizeof session->actions);
    for (int seat = 0; seat < session->play.game->seats; seat++)
        choose(session->play.game, &session->dice, &session->actions[seat]);
    play_step(&session->play, session->actions);
    return true;
}

static struct run random_run(const struct game *game, const char *seed, chooser *choose)
{
    struct session session;
    struct run run = {0};
    session_init(&session, game, seed);
    while (session_step(&session, choose))
        continue;
    play_record(&session.play, &run);
    session_finish(&session);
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

static void assert_plain(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        assert_true(text[i] >= ' ' && text[i] <= '~' && text[i] != '"' && text[i] != '\\');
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
    assert_true(game->title && game->step_name && game->add_helpers && game->version >= 1);
    assert_in_range(game->seats, 1, GAME_MAX_SEATS);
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

/* A view that holds a game to the terms of view.h. Level 0 is the field's one value. */
struct inspector {
    struct view view;
    size_t depth;
    size_t owed[VIEW_MAX_DEPTH];
    bool is_record[VIEW_MAX_DEPTH];
};

static struct inspector *inspect_value(struct view *view)
{
    struct inspector *inspector = CONTAINER_OF(view, struct inspector, view);
    assert_true(inspector->owed[inspector->depth]-- > 0);
    assert_true(view->key || !inspector->is_record[inspector->depth]);
    view->key = NULL;
    return inspector;
}

static void inspect_integer(struct view *view, int64_t value)
{
    inspect_value(view);
}

static void inspect_number(struct view *view, double value)
{
    inspect_value(view);
    assert_true(isfinite(value));
}

static void inspect_boolean(struct view *view, bool value)
{
    inspect_value(view);
}

static void inspect_text(struct view *view, const char *text, size_t size)
{
    inspect_value(view);
    assert_plain(text, size);
}

static void inspect_open(struct view *view, bool is_list, size_t count)
{
    struct inspector *inspector = inspect_value(view);
    /* A trace wraps each field in two records of its own. */
    assert_true(++inspector->depth + 2 <= VIEW_MAX_DEPTH);
    inspector->owed[inspector->depth] = count;
    inspector->is_record[inspector->depth] = !is_list;
}

static void inspect_close(struct view *view)
{
    struct inspector *inspector = CONTAINER_OF(view, struct inspector, view);
    assert_true(inspector->depth > 0);
    assert_int_equal(inspector->owed[inspector->depth--], 0);
}

static void every_field_is_one_sound_value_for_every_seat(void **state)
{
    const struct game *game = *state;
    struct session session;
    session_init(&session, game, "fields");
    do {
        struct pace pace = game->pace(session.play.state);
        assert_true(pace.step_seconds > 0 && pace.fuel_divisor >= 1);
        for (int seat = GAME_SPECTATOR; seat < game->seats; seat++) {
            for (size_t field = 0; field < game->field_count; field++) {
                struct inspector inspector = {
                    .view = {inspect_integer, inspect_number, inspect_boolean, inspect_text,
                             inspect_open, inspect_close},
                    .owed = {1},
                };
                game->observe(session.play.state, seat, field, &inspector.view);
                assert_true(inspector.depth == 0 && inspector.owed[0] == 0);
            }
        }
    } while (session_step(&session, choose_orders));
    session_finish(&session);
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
    struct session session;
    const struct play *play = &session.play;
    struct buffer shown[GAME_MAX_FIELDS] = {0};
    session_init(&session, game, "playthrough");
    buffer_format(story, "%s, played at random: some of its steps, and the fields that changed.\n",
                  game->title);
    buffer_format(story, "tests/unit/test_games.c says how to write this file.\n\nat the start\n");
    narrate_fields(play, shown, story);
    while (session_step(&session, choose_orders)) {
        if ((play->steps & (play->steps - 1)) != 0 && !play_is_over(play))
            continue;
        struct json_view json;
        buffer_format(story, "\nafter %s %" PRIu32 ": ", game->step_name, play->steps - 1);
        trace_actions(game, session.actions, json_view_init(&json, story, JSON_HUNDREDTHS));
        buffer_append_byte(story, '\n');
        narrate_fields(play, shown, story);
    }
    struct digest hash = play_hash(play);
    buffer_format(story, "\nhash %s\n", digest_hex(&hash).text);
    for (size_t field = 0; field < GAME_MAX_FIELDS; field++)
        buffer_finish(&shown[field]);
    session_finish(&session);
}

static void it_plays_as_its_golden_playthrough_does(void **state)
{
    const struct game *game = *state;
    struct buffer story = {0};
    narrate(game, &story);

    bool rewrite = getenv("KOTH_WRITE_PLAYTHROUGHS") != NULL;
    char *path = string_format("playthroughs/%s.txt", game->name);
    FILE *file = fopen(path, rewrite ? "w+" : "r");
    if (!file)
        fail_msg("cannot open tests/%s: see the top of " __FILE__, path);
    if (rewrite) {
        fputs(story.data, file);
        rewind(file);
    }
    size_t line = 1;
    for (size_t i = 0; i <= story.size; line += story.data[i++] == '\n')
        if (fgetc(file) != (i < story.size ? story.data[i] : EOF))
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
        cmocka_unit_test(every_field_is_one_sound_value_for_every_seat),
        cmocka_unit_test(a_recorded_run_plays_back_and_a_tampered_one_does_not),
        cmocka_unit_test(it_plays_as_its_golden_playthrough_does),
    };
    /* cmocka passes over the entries that stay empty. */
    static struct CMUnitTest tests[REGISTRY_MAX_GAMES * COUNT_OF(each)];
    static char names[COUNT_OF(tests)][128];
    for (size_t i = 0; i < registry_count() * COUNT_OF(each); i++) {
        const struct game *game = registry_game(i / COUNT_OF(each));
        tests[i] = each[i % COUNT_OF(each)];
        snprintf(names[i], sizeof names[i], "%s: %s", game->name, tests[i].name);
        tests[i].name = names[i];
        tests[i].initial_state = (void *)game;
    }
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* For the suites that run on every game in the registry: random players, and the list of tests. */
#pragma once

#include "engine/game/json_view.h"
#include "engine/game/rules.h"
#include "engine/games/registry.h"
#include "engine/match/play.h"
#include "tests/unit/unit.h"

#include <stdio.h>

typedef void chooser(const struct game *game, struct stream *dice, struct action *action);

/* Half the time a whole number up to 100, and otherwise a fraction from -2 to 18. */
static inline double random_number(struct stream *dice)
{
    return roll(dice, 2) ? (double)roll(dice, 101) : stream_draw(dice) * 20 - 2;
}

/* Some of the words in any order, and then as many numbers as the game takes, or fewer. */
static inline struct orders random_orders(const struct game *game, struct stream *dice)
{
    struct orders orders = {0};
    /* The last word is kept rare, since a drastic one would otherwise drown out the rest. */
    size_t reach = game->word_count - (roll(dice, 50) > 0 && game->word_count > 0);
    for (size_t left = roll(dice, game->word_count + 2); left > 0; left--) {
        size_t word = roll(dice, reach + 1);
        if (word == reach)
            orders_add_number(&orders, stream_draw(dice) * 4 - 2, game->max_numbers);
        else
            orders_add_word(&orders, (int)word);
    }
    size_t numbers = game->max_numbers > 0 ? 1 + roll(dice, game->max_numbers) : 0;
    while (orders.number_count < numbers)
        orders_add_number(&orders, random_number(dice), numbers);
    return orders;
}

static inline void choose_orders(const struct game *game, struct stream *dice,
                                 struct action *action)
{
    struct orders orders = random_orders(game, dice);
    game_encode(game, &orders, action);
}

static inline void choose_bytes(const struct game *game, struct stream *dice, struct action *action)
{
    for (size_t i = 0; i < game->action_size; i++)
        action->bytes[i] = (uint8_t)stream_bits(dice);
}

/* A game under its preset rules, with dice for players. */
struct random_play {
    struct rules rules;
    struct play play;
    struct stream dice;
    struct action actions[GAME_MAX_SEATS]; /* the latest */
};

static inline void random_play_init(struct random_play *session, const struct game *game,
                                    const char *seed)
{
    rules_init(&session->rules, game);
    play_init(&session->play, &session->rules, seed);
    session->dice = dice_from(seed);
}

static inline void random_play_finish(struct random_play *session)
{
    play_finish(&session->play);
    rules_finish(&session->rules);
}

/* False if the game was over. */
static inline bool random_play_step(struct random_play *session, chooser *choose)
{
    if (play_is_over(&session->play))
        return false;
    assert_true(session->play.steps < GAME_MAX_STEPS);
    memset(session->actions, 0, sizeof session->actions);
    const struct game *game = session->play.game;
    assert_true((size_t)game->seats * session->play.steps * game->action_size <
                GAME_MAX_ACTION_BYTES);
    for (int seat = 0; seat < game->seats; seat++)
        if (turn_includes(game_turn(game, session->play.state), seat))
            choose(game, &session->dice, &session->actions[seat]);
    play_step(&session->play, session->actions);
    return true;
}

/* Appends each field of gameInfo as JSON. */
static inline void write_fields(const struct game *game, const void *state, int seat,
                                struct buffer *out)
{
    for (size_t field = 0; field < game->field_count; field++) {
        struct json_view json;
        game->observe(state, seat, field, json_view_init(&json, out, JSON_EXACT));
        buffer_append_byte(out, ' ');
    }
}

/* Appends a stage or a scene as JSON. */
static inline void write_picture(void (*show)(const void *, int, struct view *), const void *state,
                                 int seat, struct buffer *out)
{
    struct json_view json;
    show(state, seat, json_view_init(&json, out, JSON_EXACT));
}

/* A copy from the game's forward model, which the caller frees. */
static inline void *copy_for(const struct game *game, const void *state, int seat)
{
    struct stream dice = dice_from("copy");
    void *copy = memory_zeroed(1, game->forward_model->measure(state, seat).size);
    game->forward_model->copy(copy, state, seat, &dice);
    return copy;
}

/* Text that a view may be given. */
static inline void assert_plain(const char *text, size_t size)
{
    for (size_t i = 0; i < size; i++)
        assert_true(text[i] >= ' ' && text[i] <= '~' && text[i] != '"' && text[i] != '\\');
}

enum { MOST_TESTS_A_GAME = 16 };

/* Runs each test of `each` on every game, with the game as its state, and then `others` once. */
static inline int run_on_every_game(const struct CMUnitTest each[], size_t count,
                                    const struct CMUnitTest others[], size_t other_count)
{
    /* cmocka passes over the entries that stay empty. */
    static struct CMUnitTest tests[(REGISTRY_MAX_GAMES + 1) * MOST_TESTS_A_GAME];
    static char names[COUNT_OF(tests)][128];
    REQUIRE(count <= MOST_TESTS_A_GAME && other_count <= MOST_TESTS_A_GAME);
    size_t total = registry_count() * count;
    for (size_t i = 0; i < total; i++) {
        const struct game *game = registry_game(i / count);
        tests[i] = each[i % count];
        snprintf(names[i], sizeof names[i], "%s: %s", game->name, tests[i].name);
        tests[i].name = names[i];
        tests[i].initial_state = (void *)game;
    }
    for (size_t i = 0; i < other_count; i++)
        tests[total + i] = others[i];
    return cmocka_run_group_tests(tests, NULL, NULL);
}

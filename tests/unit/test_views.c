/* Every game keeps to the terms of engine/game/view.h. */
#include "tests/unit/every_game.h"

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

static void inspect_nothing(struct view *view)
{
    struct inspector *inspector = inspect_value(view);
    assert_true(inspector->depth == 0 || inspector->is_record[inspector->depth]);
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

/* Fields come first, and then the stage and the scene. */
static void inspect(const struct game *game, const void *state, int seat, size_t part)
{
    struct inspector inspector = {
        .view = {inspect_integer, inspect_number, inspect_boolean, inspect_text, inspect_open,
                 inspect_close, inspect_nothing},
        .owed = {1},
    };
    if (part < game->field_count)
        game->observe(state, seat, part, &inspector.view);
    else
        (part == game->field_count ? game->stage : game->scene)(state, seat, &inspector.view);
    assert_true(inspector.depth == 0 && inspector.owed[0] == 0);
}

static void every_field_stage_and_scene_is_one_sound_value_for_every_seat(void **state)
{
    const struct game *game = *state;
    struct random_play session;
    random_play_init(&session, game, "fields");
    do {
        struct pace pace = game->pace(session.play.state);
        assert_true(pace.step_seconds >= 0.001 && pace.step_seconds <= 60);
        assert_true(pace.fuel_divisor >= 1);
        for (int seat = GAME_SPECTATOR; seat < game->seats; seat++)
            for (size_t part = 0; part < game->field_count + 2; part++)
                inspect(game, session.play.state, seat, part);
    } while (random_play_step(&session, choose_orders));
    random_play_finish(&session);
}

int main(void)
{
    static const struct CMUnitTest each[] = {
        cmocka_unit_test(every_field_stage_and_scene_is_one_sound_value_for_every_seat),
    };
    return run_on_every_game(each, COUNT_OF(each), NULL, 0);
}

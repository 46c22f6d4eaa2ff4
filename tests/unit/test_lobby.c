/* Which provisional events are loaded, when they do not all fit. */
#include "server/league/lobby.h"
#include "tests/unit/unit.h"

enum { MOST_EVENTS = 8, HALF = LOBBY_ROOM / 2, TURN = 2 };

struct scene {
    struct list list;
    struct event events[MOST_EVENTS];
};

static struct event *add(struct scene *scene, int64_t account, size_t entrants)
{
    struct event *event = &scene->events[scene->list.count];
    event->record = (struct event_record){
        .kind = EVENT_PROVISIONAL, .account = account, .entrant_count = entrants};
    list_append(&scene->list, &event->link);
    return event;
}

/* Returns how many it has loaded. */
static int load(struct scene *scene)
{
    int count = 0;
    for (struct event *event; (event = lobby_next(&scene->list, TURN)); count++)
        event->phase = PHASE_PLAYING;
    return count;
}

static void only_as_many_are_loaded_as_fit(void **state)
{
    struct scene scene = {0};
    for (int account = 1; account <= MOST_EVENTS; account++)
        add(&scene, account, LOBBY_ROOM / 3);
    assert_int_equal(load(&scene), 3);
    assert_int_equal(scene.events[2].phase, PHASE_PLAYING);
}

static void a_field_that_is_larger_than_the_room_is_loaded_alone_and_not_overtaken(void **state)
{
    struct scene scene = {0};
    struct event *small = add(&scene, 1, 2);
    struct event *large = add(&scene, 2, LOBBY_ROOM + 1);
    add(&scene, 3, 2);
    assert_int_equal(load(&scene), 1);
    list_remove(&scene.list, &small->link);
    assert_int_equal(load(&scene), 1);
    assert_true(large->phase == PHASE_PLAYING && !large->is_yielding);
}

static void an_event_yields_after_its_turn_but_only_if_another_waits(void **state)
{
    struct scene scene = {0};
    struct event *served = add(&scene, 1, HALF);
    struct event *unserved = add(&scene, 2, HALF);
    load(&scene);
    served->seconds = TURN;
    load(&scene);
    assert_false(served->is_yielding);
    add(&scene, 3, HALF);
    assert_int_equal(load(&scene), 0);
    assert_true(served->is_yielding && !unserved->is_yielding);
}

static void an_account_has_one_turn_in_a_round_however_many_bots_it_has(void **state)
{
    struct scene scene = {0};
    struct event *first = add(&scene, 1, LOBBY_ROOM);
    struct event *second = add(&scene, 1, LOBBY_ROOM);
    struct event *others = add(&scene, 2, LOBBY_ROOM);
    load(&scene);
    list_remove(&scene.list, &first->link);
    load(&scene);
    assert_true(others->phase == PHASE_PLAYING && second->phase == PHASE_WAITING);
    others->phase = PHASE_WAITING;
    assert_ptr_equal(lobby_next(&scene.list, TURN), second);
}

static void a_newcomer_is_loaded_at_once_and_queues_when_it_has_its_estimate(void **state)
{
    struct scene scene = {0};
    for (int account = 1; account <= 6; account++) {
        struct event *event = add(&scene, account, HALF);
        event->so_far = json_true();
        event->is_long = account > 3;
    }
    assert_int_equal(load(&scene), 4);
    struct event *newcomer = add(&scene, 7, HALF);
    assert_int_equal(load(&scene), 1);
    assert_true(newcomer->phase == PHASE_PLAYING && !newcomer->is_yielding);
    newcomer->so_far = json_true();
    load(&scene);
    assert_true(newcomer->is_yielding && !scene.events[0].is_yielding);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_as_many_are_loaded_as_fit),
        cmocka_unit_test(a_field_that_is_larger_than_the_room_is_loaded_alone_and_not_overtaken),
        cmocka_unit_test(an_event_yields_after_its_turn_but_only_if_another_waits),
        cmocka_unit_test(an_account_has_one_turn_in_a_round_however_many_bots_it_has),
        cmocka_unit_test(a_newcomer_is_loaded_at_once_and_queues_when_it_has_its_estimate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* A live game in its worker: in which step each input counts. The game is sample_games/drift.c. */
#include "engine/games/registry.h"
#include "engine/live/session.h"
#include "engine/replay/playback.h"
#include "tests/unit/unit.h"

enum { JUMP = 1 << 0, DUCK = 1 << 1 };
enum { REACH = 4 }; /* 200 ms at 20 steps a second */

struct rig {
    struct setting setting;
    struct job job;
    struct referee referee;
    struct result result;
    struct session session;
    struct buffer inputs;
    struct update update; /* the latest, and its frames */
    struct buffer frames;
};

static void read_update(struct rig *rig, struct buffer *message)
{
    struct wire in = wire_open(message->data, message->size);
    update_decode(&rig->update, &in);
    buffer_truncate(&rig->frames, 0);
    while (in.left > 0) {
        struct frame frame;
        frame_decode(&frame, &in);
        assert_false(in.broken);
        buffer_format(&rig->frames, "%s%s", buffer_text(&frame.stage), frame.scene.data);
        frame_finish(&frame);
    }
    buffer_finish(message);
}

static struct rig *rig_create(const char *trap)
{
    struct rig *rig = memory_zeroed(1, sizeof *rig);
    struct buffer message = {0};
    struct error error;
    setting_init(&rig->setting, registry_find("drift", &error));
    assert_true(rules_set(&rig->setting.rules, "trap", trap, &error));
    rig->job = (struct job){&rig->setting, "live", .kind = JOB_LIVE};
    session_begin(&rig->session, &rig->referee, &rig->job, &rig->result, &message);
    read_update(rig, &message);
    return rig;
}

/* `number` is left out if it is 0. */
static void steer(struct rig *rig, uint32_t step, unsigned words, double number)
{
    struct input input = {step};
    for (int word = 0; word < 2; word++)
        if (words >> word & 1)
            orders_add_word(&input.orders, word);
    if (number != 0)
        orders_add_number(&input.orders, number, 1);
    input_encode(&input, &rig->inputs);
}

static void hand_over(struct rig *rig, typeof(session_step) take)
{
    struct buffer message = {0};
    struct wire inputs = wire_open(rig->inputs.data, rig->inputs.size);
    assert_true(session_prepare(&rig->session));
    take(&rig->session, &inputs, &message);
    buffer_truncate(&rig->inputs, 0);
    read_update(rig, &message);
}

static void tick(struct rig *rig, int count)
{
    while (count-- > 0)
        hand_over(rig, session_step);
}

static void assert_action(const struct rig *rig, size_t step, unsigned words, unsigned number)
{
    const struct buffer *played = &rig->referee.play.actions[0];
    assert_true(2 * step < played->size);
    assert_int_equal(played->data[2 * step], words);
    assert_int_equal(played->data[2 * step + 1], number);
}

/* Plays on to the end, whose record must verify. Returns the points. */
static int64_t rig_destroy(struct rig *rig)
{
    struct error error;
    while (session_prepare(&rig->session))
        tick(rig, 1);
    session_end(&rig->session);
    assert_true(playback_verify(&rig->setting.rules, "live", &rig->result.run, &error));
    int64_t points = rig->result.run.finishes[0].score.points;
    result_finish(&rig->result);
    setting_finish(&rig->setting);
    buffer_finish(&rig->inputs);
    buffer_finish(&rig->frames);
    free(rig);
    return points;
}

static void an_input_holds_until_the_next(void **state)
{
    struct rig *rig = rig_create("0");
    steer(rig, INPUT_NOW, JUMP, 7);
    tick(rig, 2);
    steer(rig, INPUT_NOW, 0, 0);
    tick(rig, 1);
    assert_action(rig, 0, JUMP, 7);
    assert_action(rig, 1, JUMP, 7);
    assert_action(rig, 2, 0, 0);
    rig_destroy(rig);
}

static void two_inputs_in_one_step_keep_the_first_ones_words_and_numbers(void **state)
{
    struct rig *rig = rig_create("0");
    steer(rig, INPUT_NOW, JUMP, 7);
    steer(rig, INPUT_NOW, DUCK, 0);
    tick(rig, 2);
    steer(rig, INPUT_NOW, 0, 8);
    steer(rig, INPUT_NOW, 0, 9);
    tick(rig, 2);
    assert_action(rig, 0, JUMP | DUCK, 7);
    assert_action(rig, 1, DUCK, 0);
    assert_action(rig, 2, 0, 8);
    assert_action(rig, 3, 0, 9);
    rig_destroy(rig);
}

static void a_late_tap_counts_where_it_was_made(void **state)
{
    struct rig *rig = rig_create("0");
    tick(rig, 11);
    steer(rig, 9, JUMP, 0);
    steer(rig, 9, 0, 0);
    tick(rig, 1);
    assert_int_equal(rig->update.first_scene, 10);
    assert_string_equal(rig->frames.data, "1{\"step\":10,\"words\":1,\"number\":0}"
                                          "{\"step\":11,\"words\":0,\"number\":0}"
                                          "{\"step\":12,\"words\":0,\"number\":0}");
    rig_destroy(rig);
}

static void a_correction_plays_no_new_step_and_keeps_an_input_for_the_next(void **state)
{
    struct rig *rig = rig_create("0");
    tick(rig, 3);
    steer(rig, 2, JUMP, 0);
    steer(rig, 3, DUCK, 0);
    hand_over(rig, session_correct);
    assert_int_equal(rig->update.first_scene, 3);
    assert_string_equal(rig->frames.data, "{\"step\":3,\"words\":1,\"number\":0}");
    tick(rig, 1);
    assert_int_equal(rig->update.first_scene, 4);
    assert_action(rig, 3, DUCK, 0);
    rig_destroy(rig);
}

static void a_word_that_is_a_tap_is_not_held(void **state)
{
    struct rig *rig = rig_create("0");
    struct game with_tap = *rig->session.timeline.game;
    with_tap.taps = JUMP;
    rig->session.timeline.game = &with_tap;
    tick(rig, 3);
    steer(rig, 1, JUMP | DUCK, 7);
    tick(rig, 1);
    assert_action(rig, 1, JUMP | DUCK, 7);
    assert_action(rig, 2, DUCK, 7);
    assert_action(rig, 3, DUCK, 7);
    rig_destroy(rig);
}

static void a_press_goes_back_200_ms_at_most_and_never_before_the_last(void **state)
{
    struct rig *rig = rig_create("0");
    tick(rig, 10);
    steer(rig, 0, JUMP, 0);
    steer(rig, 9, DUCK, 0);
    steer(rig, 8, DUCK, 5);
    tick(rig, 1);
    assert_action(rig, 10 - REACH - 1, 0, 0);
    assert_action(rig, 10 - REACH, JUMP, 0);
    assert_action(rig, 8, JUMP, 0);
    assert_action(rig, 9, DUCK, 5);
    rig_destroy(rig);
}

static void a_late_input_that_changes_nothing_rewinds_nothing(void **state)
{
    struct rig *rig = rig_create("0");
    tick(rig, 5);
    steer(rig, 3, 0, 0);
    tick(rig, 1);
    assert_int_equal(rig->update.first_scene, 6);
    rig_destroy(rig);
}

static void a_step_yet_to_come_means_the_next(void **state)
{
    struct rig *rig = rig_create("0");
    steer(rig, 30, JUMP, 0);
    tick(rig, 1);
    assert_action(rig, 0, JUMP, 0);
    rig_destroy(rig);
}

static void a_late_jump_undoes_the_end_for_200_ms(void **state)
{
    struct rig *rig = rig_create("5");
    tick(rig, 5 + REACH);
    assert_true(play_is_over(&rig->referee.play));
    steer(rig, 5, JUMP, 0);
    assert_int_equal(rig_destroy(rig), 40);

    rig = rig_create("5");
    tick(rig, 5 + REACH + 1);
    assert_false(session_prepare(&rig->session));
    assert_int_equal(rig_destroy(rig), 6);
}

static void any_inputs_give_a_run_that_verifies(void **state)
{
    struct stream dice = dice_from("inputs");
    for (int game = 0; game < 200; game++) {
        struct rig *rig = rig_create("20");
        uint32_t scenes = 1;
        while (session_prepare(&rig->session)) {
            for (size_t left = roll(&dice, 3); left > 0; left--)
                steer(rig, (uint32_t)roll(&dice, scenes + 2), (unsigned)roll(&dice, 4),
                      (double)roll(&dice, 3));
            tick(rig, 1);
            assert_in_range(rig->update.first_scene, scenes > REACH ? scenes - REACH : 1, scenes);
            scenes = rig->referee.play.steps + 1;
        }
        rig_destroy(rig);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_input_holds_until_the_next),
        cmocka_unit_test(two_inputs_in_one_step_keep_the_first_ones_words_and_numbers),
        cmocka_unit_test(a_late_tap_counts_where_it_was_made),
        cmocka_unit_test(a_correction_plays_no_new_step_and_keeps_an_input_for_the_next),
        cmocka_unit_test(a_word_that_is_a_tap_is_not_held),
        cmocka_unit_test(a_press_goes_back_200_ms_at_most_and_never_before_the_last),
        cmocka_unit_test(a_late_input_that_changes_nothing_rewinds_nothing),
        cmocka_unit_test(a_step_yet_to_come_means_the_next),
        cmocka_unit_test(a_late_jump_undoes_the_end_for_200_ms),
        cmocka_unit_test(any_inputs_give_a_run_that_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

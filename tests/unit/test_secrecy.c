/*
 * No game lets a secret out. At many steps of random play, we note all that a seat can learn, have
 * the game redraw its secrets, and note it again. The two notes must be the same.
 */
#include "engine/sandbox/sandbox.h"
#include "tests/unit/every_game.h"

#include <inttypes.h>

enum { EARLY_STEPS = 30, LATER_ONE_IN = 25, STEPS_AHEAD = 10, PROBE_LOG_SIZE = 256 << 10 };

/* It prints all that it can reach, through gameInfo, the forward model and the game's helpers. */
static const char PROBE[] =
    "local function show(value)\n"
    "  if type(value) ~= 'table' and type(value) ~= 'userdata' then return print(value) end\n"
    "  for key, inner in pairs(value) do print(key) show(inner) end\n"
    "end\n"
    "local usual = ' assert collectgarbage error getActions print rawset setmetatable '\n"
    "local tries = {{}, {1, 1}, {2, 3, 5, 8}, {{1, 9, 4, 9}}}\n"
    "function getActions(gameInfo)\n"
    "  show(gameInfo)\n"
    "  if simulate then show(simulate():step()) end\n"
    "  for name, global in pairs(_G) do\n"
    "    if type(global) == 'function' and not usual:find(' ' .. name .. ' ') then\n"
    "      for _, try in ipairs(tries) do show({pcall(global, table.unpack(try))}) end\n"
    "    end\n"
    "  end\n"
    "end\n";

static struct sandbox *sandbox;

typedef void witness(const struct game *game, const void *state, int seat, struct buffer *note);

static void note_stage(const struct game *game, const void *state, int seat, struct buffer *note)
{
    write_picture(game->stage, state, seat, note);
}

static void note_scene(const struct game *game, const void *state, int seat, struct buffer *note)
{
    write_picture(game->scene, state, seat, note);
}

/* What a live player's browser is told beside the scenes, and a bot by its allowance. */
static void note_course(const struct game *game, const void *state, int seat, struct buffer *note)
{
    struct turn turn = game_turn(game, state);
    struct pace pace = game->pace(state);
    buffer_format(note, "%d %d %" PRIu64 " %d %g %d", game->is_over(state), game_level(game, state),
                  turn.seats, turn.waits, pace.step_seconds, pace.fuel_divisor);
    for (int other = 0; other < game->seats; other++)
        buffer_format(note, " %" PRId64, game->score(state, other).points);
}

static void note_cost(const struct game *game, const void *state, int seat, struct buffer *note)
{
    if (game->forward_model) {
        struct copy_cost cost = game->forward_model->measure(state, seat);
        buffer_format(note, "%zu %d", cost.size, cost.fuel);
    }
}

/* Its bytes, and then how it plays on, which would show a secret behind a pointer. */
static void note_copy(const struct game *game, const void *state, int seat, struct buffer *note)
{
    if (!game->forward_model)
        return;
    void *copy = copy_for(game, state, seat);
    struct stream dice = dice_from("ahead");
    buffer_append(note, copy, game->forward_model->measure(state, seat).size);
    for (int step = 0; step < STEPS_AHEAD && !game->is_over(copy); step++) {
        struct action actions[GAME_MAX_SEATS];
        for (int other = 0; other < game->seats; other++)
            choose_orders(game, &dice, &actions[other]);
        buffer_format(note, "%d", game->forward_model->step_fuel(copy));
        game->step(copy, actions, &dice);
        write_fields(game, copy, GAME_SPECTATOR, note);
    }
    free(copy);
}

static void note_bot(const struct game *game, const void *state, int seat, struct buffer *note)
{
    struct limits limits = limits_default();
    struct report report = {0};
    struct action action;
    struct seating seating = {game, state, seat, "probe", &limits, .report = &report};
    limits.log = PROBE_LOG_SIZE;
    limits.fuel *= 1000;
    assert_int_equal(
        sandbox_load(sandbox, &seating, &(struct buffer){(char *)PROBE, strlen(PROBE)}),
        FORFEIT_NONE);
    assert_int_equal(sandbox_decide(sandbox, 0, &action), FORFEIT_NONE);
    assert_string_equal(buffer_text(&report.first_error), "");
    assert_true(report.log.size > 0 && report.log.size < PROBE_LOG_SIZE / 2 && report.skipped == 0);
    buffer_format(note, "%s %" PRId64 " %" PRId64 " %" PRId64, report.log.data, report.load_fuel,
                  report.fuel_spent, report.memory_peak);
    report_finish(&report);
}

static const struct {
    const char *name;
    witness *note;
} channels[] = {
    {"a field", write_fields},         {"the stage", note_stage},
    {"the scene", note_scene},         {"the course of the game", note_course},
    {"a copy's cost", note_cost},      {"a copy", note_copy},
    {"a bot's log or fuel", note_bot},
};

static void note_everything(const struct game *game, const void *state, int seat,
                            struct buffer *note)
{
    write_fields(game, state, seat, note);
    note_stage(game, state, seat, note);
    note_scene(game, state, seat, note);
}

/* Finishes both. */
static bool differ(struct buffer *a, struct buffer *b)
{
    bool is_same = a->size == b->size && memcmp(buffer_text(a), buffer_text(b), a->size) == 0;
    buffer_finish(a);
    buffer_finish(b);
    return !is_same;
}

struct findings {
    const char *leak; /* the first channel that differed */
    bool has_changed; /* a spectator saw some redraw */
};

static void redraw_and_compare(struct random_play *session, int seat, struct findings *findings)
{
    const struct game *game = session->play.game;
    void *state = session->play.state;
    struct buffer before[COUNT_OF(channels)] = {0};
    struct buffer whole = {0};
    struct buffer after = {0};
    for (size_t i = 0; i < COUNT_OF(channels); i++)
        channels[i].note(game, state, seat, &before[i]);
    note_everything(game, state, GAME_SPECTATOR, &whole);

    game->redraw_secrets(state, seat, &session->dice);
    for (size_t i = 0; i < COUNT_OF(channels); i++) {
        channels[i].note(game, state, seat, &after);
        if (differ(&before[i], &after) && !findings->leak)
            findings->leak = channels[i].name;
    }
    note_everything(game, state, GAME_SPECTATOR, &after);
    findings->has_changed |= differ(&whole, &after);
}

/* `leak` is a value for the rule option of that name, or NULL. */
static struct findings look_for_leaks(const struct game *game, const char *leak)
{
    struct findings findings = {0};
    struct random_play session = {.dice = dice_from("secrets")};
    struct error error;
    rules_init(&session.rules, game);
    assert_true(!leak || rules_set(&session.rules, "leak", leak, &error));
    play_init(&session.play, &session.rules, "secrets");
    for (; !play_is_over(&session.play); random_play_step(&session, choose_orders))
        if (session.play.steps < EARLY_STEPS || roll(&session.dice, LATER_ONE_IN) == 0)
            for (int seat = 0; seat < game->seats; seat++)
                redraw_and_compare(&session, seat, &findings);
    random_play_finish(&session);
    return findings;
}

/* A game that hides something without saying so would escape the test above. */
static void assert_that_it_hides_nothing(const struct game *game)
{
    struct random_play session;
    random_play_init(&session, game, "open");
    do {
        for (int seat = 0; seat < game->seats && session.play.steps % LATER_ONE_IN == 0; seat++) {
            struct buffer own = {0};
            struct buffer whole = {0};
            note_everything(game, session.play.state, seat, &own);
            note_everything(game, session.play.state, GAME_SPECTATOR, &whole);
            assert_false(differ(&own, &whole));
        }
    } while (random_play_step(&session, choose_orders));
    random_play_finish(&session);
}

static void it_keeps_its_secrets_or_has_none(void **state)
{
    const struct game *game = *state;
    if (!game_has_secrets(game)) {
        assert_that_it_hides_nothing(game);
        return;
    }
    struct findings findings = look_for_leaks(game, NULL);
    if (findings.leak)
        fail_msg("%s gives a secret away in %s", game->name, findings.leak);
    assert_true(findings.has_changed);
}

static void a_game_that_leaks_on_purpose_is_caught(void **state)
{
    static const char *const cases[][2] = {
        {"field", "a field"},
        {"stage", "the stage"},
        {"scene", "the scene"},
        {"pace", "the course of the game"},
        {"fuel", "a copy's cost"},
        {"copy", "a copy"},
        {"helper", "a bot's log or fuel"},
    };
    struct error error;
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *leak = look_for_leaks(registry_find("vault", &error), cases[i][0]).leak;
        assert_non_null(leak);
        assert_string_equal(leak, cases[i][1]);
    }
}

int main(void)
{
    static const struct CMUnitTest each[] = {cmocka_unit_test(it_keeps_its_secrets_or_has_none)};
    static const struct CMUnitTest once[] = {
        cmocka_unit_test(a_game_that_leaks_on_purpose_is_caught),
    };
    struct error error;
    sandbox = sandbox_create(0, &error);
    REQUIRE(sandbox);
    int failures = run_on_every_game(each, COUNT_OF(each), once, COUNT_OF(once));
    sandbox_destroy(sandbox);
    return failures;
}

/* The counter, held to Lua's own hook: on programs that are made up, and on every house bot. */
#include "engine/games/registry.h"
#include "engine/match/referee.h"
#include "engine/sandbox/counter/counter.h"
#include "engine/sandbox/meter.h"
#include "tests/counter/both_ways.h"
#include "tests/counter/programs.h"
#include "tests/unit/unit.h"

#include <glob.h>
#include <stdio.h>

enum { PROGRAMS = 1500, CHOICES = 400, MOST_INSTRUCTIONS = 20000, STEPS_OF_A_BOT = 400 };

static bool must_use_hook;

int dump_stock(lua_State *lua, lua_Writer write, void *context,
               int strip) __asm__("__real_lua_dump");
int dump_or_fail(lua_State *lua, lua_Writer write, void *context,
                 int strip) __asm__("__wrap_lua_dump");

__attribute__((used)) int dump_or_fail(lua_State *lua, lua_Writer write, void *context, int strip)
{
    return must_use_hook || dump_stock(lua, write, context, strip);
}

/* The source is `start`, `middle` so many times, and `end`. The caller finishes it. */
static struct buffer repeated(const char *start, const char *middle, int times, const char *end)
{
    struct buffer source = {0};
    buffer_append_text(&source, start);
    while (times-- > 0)
        buffer_append_text(&source, middle);
    buffer_append_text(&source, end);
    return source;
}

/* Takes over `source`. */
static struct comparison compared(struct buffer source, int64_t most)
{
    struct comparison found = both_ways_compare(&source, most);
    if (found.difference || !found.has_compiled)
        fail_msg("%s:\n%s", found.difference ? found.difference : "it does not compile",
                 source.data);
    buffer_finish(&source);
    return found;
}

static void made_up_programs_give_the_hooks_counts_values_errors_and_lines(void **state)
{
    struct stream dice = dice_from("counter");
    int exact = 0;
    int runaways = 0;
    for (int i = 0; i < PROGRAMS; i++) {
        uint8_t choices[CHOICES];
        struct buffer source = {0};
        for (size_t k = 0; k < CHOICES; k++)
            choices[k] = (uint8_t)roll(&dice, 256);
        program_write(choices, CHOICES, &source);
        struct comparison found = compared(source, MOST_INSTRUCTIONS);
        exact += found.is_exact;
        runaways += found.by_hook > MOST_INSTRUCTIONS;
        if (found.is_exact)
            assert_int_equal(found.by_counter, found.by_hook);
    }
    assert_in_range(exact, PROGRAMS / 3, PROGRAMS * 3 / 4);
    assert_true(runaways > 10);
}

static void every_way_round_a_loop_is_paid_for(void **state)
{
    static const char *const loops[] = {
        "::a:: goto a",
        "while true do end",
        "repeat until false",
        "for _ = 1, 1e99 do end",
        "for _ in type, 1 do end",
        "local function f() return f() end f()",
        "local function f(...) return f(...) end f()",
        "local a goto c ::b:: a = not a ::c:: if a then goto b end a = a == nil goto b",
    };
    for (size_t i = 0; i < COUNT_OF(loops); i++)
        assert_true(compared(repeated(loops[i], "", 0, ""), 1000).by_counter > 2000);
}

static void an_error_loses_little_of_what_was_paid_ahead(void **state)
{
    struct comparison early =
        compared(repeated("pcall(function() local a = #nil ", "a = 1 ", 5000, "end)"), 100);
    assert_in_range(early.by_counter - early.by_hook, 1, COUNTER_MOST_AHEAD);

    const char *recursion = "local function f(n) if n == 0 then error() end local a = f(n - 1) ";
    struct comparison deep =
        compared(repeated(recursion, "a = 1 ", 50, "end pcall(f, 999)"), 99999);
    assert_int_equal(deep.by_counter, deep.by_hook);
}

static void long_and_tangled_functions_are_counted_exactly(void **state)
{
    static const char *const parts[] = {
        "a = a + 1\n",
        "if a > 5 then a = 0 elseif a > 2 and a ~= 4 then a = a + 2 else a = a + 1 end\n",
        "while a % 3 ~= 0 do a = a + 1 end a = a + 1\n",
        "do if a < 0 then goto out end if a > 9 then goto next end a = a + 1 ::next:: end\n",
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        struct buffer source =
            repeated("local a = 0 for _ = 1, 2 do ", parts[i], 3000, "end ::out:: note(a)");
        struct comparison found = compared(source, 1000000);
        assert_true(found.is_exact);
        assert_int_equal(found.by_counter, found.by_hook);
    }
}

static struct referee referee;
static struct crash_marker crash_marker;

/* The bot plays itself. The caller finishes the result. */
static struct result play(const struct setting *setting, const struct buffer *text, bool by_hook)
{
    struct source source = {*text};
    struct result result;
    must_use_hook = by_hook;
    referee_play(&referee, &(struct job){setting, "counter", {&source, &source}, STEPS_OF_A_BOT},
                 &result);
    must_use_hook = false;
    return result;
}

/*
 * Loading a bot again moves the moments at which its garbage is collected. That can change whether
 * a string or a stack has to be allocated anew, which costs fuel.
 */
static enum forfeit assert_plays_alike(const struct setting *setting, const struct buffer *source)
{
    struct result hook = play(setting, source, true);
    struct result counter = play(setting, source, false);
    assert_memory_equal(&counter.run.hash, &hook.run.hash, sizeof hook.run.hash);
    for (int seat = 0; seat < setting->rules.game->seats; seat++) {
        const struct report *old = &hook.reports[seat];
        const struct report *new = &counter.reports[seat];
        assert_int_equal(counter.run.finishes[seat].forfeit, hook.run.finishes[seat].forfeit);
        assert_int_equal(new->skipped, old->skipped);
        assert_string_equal(buffer_text(&new->log), buffer_text(&old->log));
        assert_within((double)new->load_fuel, (double)old->load_fuel, METER_LOT);
        assert_within((double)new->fuel_spent, (double)old->fuel_spent,
                      METER_LOT + 0.002 * (double)old->fuel_spent);
    }
    enum forfeit forfeit = counter.run.finishes[0].forfeit;
    result_finish(&hook);
    result_finish(&counter);
    return forfeit;
}

static void every_house_bot_plays_the_same_match_on_the_same_fuel(void **state)
{
    for (size_t game = 0; game < registry_count(); game++) {
        struct setting setting;
        glob_t found;
        char *pattern = string_format("../bots/%s/{,classic/}*.lua", registry_game(game)->name);
        setting_init(&setting, registry_game(game));
        assert_int_equal(glob(pattern, GLOB_BRACE, NULL, &found), 0);
        for (size_t i = 0; i < found.gl_pathc; i++) {
            struct buffer source = {0};
            FILE *file = fopen(found.gl_pathv[i], "r");
            assert_non_null(file);
            buffer_commit(
                &source, fread(buffer_reserve(&source, SOURCE_MAX_SIZE), 1, SOURCE_MAX_SIZE, file));
            fclose(file);
            assert_int_equal(assert_plays_alike(&setting, &source), FORFEIT_NONE);
            buffer_finish(&source);
        }
        globfree(&found);
        free(pattern);
        setting_finish(&setting);
    }
}

/* Takes over `source`. */
static enum forfeit forfeit_both_ways(struct buffer source, int64_t memory)
{
    struct setting setting;
    struct error error;
    setting_init(&setting, registry_find("guess", &error));
    setting.limits.memory = memory;
    enum forfeit forfeit = assert_plays_alike(&setting, &source);
    setting_finish(&setting);
    buffer_finish(&source);
    return forfeit;
}

static void a_bot_that_cannot_have_charges_is_counted_by_the_hook(void **state)
{
    /* Its loop is just short enough for Lua, until it has charges in it. */
    const char *start = "function getActions() local a = 0 for _ = 1, 9999 do a = a";
    assert_int_equal(forfeit_both_ways(repeated(start, "+a", 65000, " end end"), 32 << 20),
                     FORFEIT_FUEL);

    /* A dump has the constant once for each function, which would come to 900 MB. */
    struct buffer constant =
        repeated("function getActions() end local t, s <const> = {}, '", "x", 100000, "'");
    struct buffer uses = repeated(constant.data, " t.a=function()return s end", 9000, "");
    assert_int_equal(forfeit_both_ways(uses, 32 << 20), FORFEIT_NONE);
    buffer_finish(&constant);
}

static void a_bot_at_its_memory_limit_is_not_pushed_over_by_the_charges(void **state)
{
    const char *start =
        "local kept = ('x'):rep(900000) function getActions() return #kept end function unused() ";
    struct setting setting;
    struct error error;
    struct buffer source = repeated(start, "f()", 5000, " end");
    setting_init(&setting, registry_find("guess", &error));
    int64_t too_little = 900000;
    int64_t enough = 2000000;
    while (enough - too_little > 1) {
        setting.limits.memory = (too_little + enough) / 2;
        struct result result = play(&setting, &source, true);
        *(result.run.finishes[0].forfeit ? &too_little : &enough) = setting.limits.memory;
        result_finish(&result);
    }
    setting.limits.memory = enough;
    struct result result = play(&setting, &source, false);
    assert_int_equal(result.run.finishes[0].forfeit, FORFEIT_NONE);
    result_finish(&result);
    setting_finish(&setting);
    buffer_finish(&source);
}

static void a_worker_refuses_to_start_if_the_counter_does_not_count(void **state)
{
    struct error error;
    must_use_hook = true;
    assert_null(sandbox_create(0, &error));
    must_use_hook = false;
    assert_contains(error.message, "-Dcounter=disabled");
}

int main(void)
{
    struct error error;
    REQUIRE(referee_init(&referee, &crash_marker, &error));
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(made_up_programs_give_the_hooks_counts_values_errors_and_lines),
        cmocka_unit_test(every_way_round_a_loop_is_paid_for),
        cmocka_unit_test(an_error_loses_little_of_what_was_paid_ahead),
        cmocka_unit_test(long_and_tangled_functions_are_counted_exactly),
        cmocka_unit_test(every_house_bot_plays_the_same_match_on_the_same_fuel),
        cmocka_unit_test(a_bot_that_cannot_have_charges_is_counted_by_the_hook),
        cmocka_unit_test(a_bot_at_its_memory_limit_is_not_pushed_over_by_the_charges),
        cmocka_unit_test(a_worker_refuses_to_start_if_the_counter_does_not_count),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    referee_finish(&referee);
    return failures;
}

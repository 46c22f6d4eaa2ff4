/* koth's find, match, gmatch and gsub, held to Lua's own on patterns that are made up. */
#include "engine/sandbox/internal.h"
#include "tests/unit/unit.h"

#include <lualib.h>

static void made_up_patterns_give_the_results_and_errors_of_lua(void **state)
{
    struct error error;
    struct limits limits = limits_default();
    struct report report = {0};
    struct sandbox *sandbox = sandbox_create(0, &error);
    assert_non_null(sandbox);
    sandbox_seat(sandbox,
                 &(struct seating){.seed = "patterns", .limits = &limits, .report = &report});
    lua_State *lua = sandbox_open_state(sandbox);

    assert_int_equal(luaL_loadfile(lua, "unit/patterns.lua"), LUA_OK);
    lua_pushcfunction(lua, luaopen_string);
    lua_call(lua, 0, 1);
    if (lua_pcall(lua, 1, 2, 0) != LUA_OK)
        fail_msg("%s", lua_tostring(lua, -1));
    assert_true(lua_tointeger(lua, -2) > 10000); /* that matched */
    assert_true(lua_tointeger(lua, -1) > 10000); /* that were refused */
    report_finish(&report);
    sandbox_destroy(sandbox);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(made_up_patterns_give_the_results_and_errors_of_lua),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

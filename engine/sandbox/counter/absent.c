/* For a Lua or a linker on which the counter does not work. */
#include "engine/sandbox/counter/counter.h"

const char counter_name[] = "hook";

bool counter_rewrite(lua_State *lua, size_t largest, struct buffer *out)
{
    return false;
}

void counter_set_hook(lua_State *lua, lua_Hook hook, int lot)
{
    lua_sethook(lua, hook, LUA_MASKCOUNT, lot);
}

bool counter_agrees_with_hook(lua_State *lua)
{
    return true;
}

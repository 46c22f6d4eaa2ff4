#include "engine/sandbox/library/helper.h"

#include "engine/sandbox/meter.h"

void helper_charge(lua_State *lua, int64_t fuel)
{
    meter_charge(lua, fuel);
}

const void *helper_game_state(lua_State *lua)
{
    return sandbox_of(lua)->seating.state;
}

void helper_register(lua_State *lua, const char *name, lua_CFunction function)
{
    lua_pushnil(lua);
    lua_pushcclosure(lua, function, 1);
    lua_setglobal(lua, name);
}

#include "engine/sandbox/library/helper.h"

#include "engine/sandbox/meter.h"
#include "engine/sandbox/orders.h"

void helper_charge(lua_State *lua, int64_t fuel)
{
    meter_charge(lua, fuel);
}

void helper_run(lua_State *lua, int64_t (*work)(void *context), void *context)
{
    struct watch *watch = &sandbox_of(lua)->watch;
    watch->is_in_helper = true;
    int64_t fuel = work(context);
    watch->is_in_helper = false;
    meter_charge(lua, fuel);
}

const char *helper_read_action(lua_State *lua, int argument, struct action *action)
{
    struct orders orders;
    orders_read(lua, argument, 0, &orders);
    return game_encode(sandbox_of(lua)->seating.game, &orders, action);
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

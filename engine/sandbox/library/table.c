/*
 * The table library. Each function pays for its range before it starts, and asks for the length
 * only once, since a __len can give a different answer each time.
 */
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"

enum { ELEMENT_FUEL = 2, JOIN_FUEL = 4 };

static void charge_range(lua_State *lua, lua_Integer first, lua_Integer last, int64_t each)
{
    if (last < first)
        return;
    uint64_t span = (uint64_t)last - (uint64_t)first;
    meter_charge(lua, span < (uint64_t)(INT64_MAX / each) ? ((int64_t)span + 1) * each : INT64_MAX);
}

static lua_Integer check_length(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    return luaL_len(lua, 1);
}

/* Fills in the optional first and last index, arguments `at` and `at + 1`, and charges for them. */
static void settle_range(lua_State *lua, int at, int64_t each)
{
    lua_Integer first = luaL_optinteger(lua, at, 1);
    lua_Integer last =
        lua_isnoneornil(lua, at + 1) ? luaL_len(lua, 1) : luaL_checkinteger(lua, at + 1);
    charge_range(lua, first, last, each);
    lua_settop(lua, at - 1);
    lua_pushinteger(lua, first);
    lua_pushinteger(lua, last);
}

static int table_concat(lua_State *lua)
{
    luaL_checktype(lua, 1, LUA_TTABLE);
    settle_range(lua, 3, JOIN_FUEL);
    return library_call_stock(lua);
}

static int table_unpack(lua_State *lua)
{
    luaL_checkany(lua, 1);
    settle_range(lua, 2, ELEMENT_FUEL);
    return library_call_stock(lua);
}

static int table_move(lua_State *lua)
{
    lua_Integer first = luaL_checkinteger(lua, 2);
    charge_range(lua, first, luaL_checkinteger(lua, 3), ELEMENT_FUEL);
    return library_call_stock(lua);
}

static void copy_element(lua_State *lua, lua_Integer from, lua_Integer to)
{
    lua_geti(lua, 1, from);
    lua_seti(lua, 1, to);
}

static int table_insert(lua_State *lua)
{
    lua_Integer end = luaL_intop(+, check_length(lua), 1);
    lua_Integer position = end;
    if (lua_gettop(lua) == 3) {
        position = luaL_checkinteger(lua, 2);
        luaL_argcheck(lua, position >= 1 && position <= end, 2, "position out of bounds");
        charge_range(lua, position, end, ELEMENT_FUEL);
        for (lua_Integer i = end; i > position; i--)
            copy_element(lua, i - 1, i);
    } else if (lua_gettop(lua) != 2) {
        return luaL_error(lua, "wrong number of arguments to 'insert'");
    }
    lua_seti(lua, 1, position);
    return 0;
}

static int table_remove(lua_State *lua)
{
    lua_Integer last = check_length(lua);
    lua_Integer position = luaL_optinteger(lua, 2, last);
    luaL_argcheck(lua, position == last || (position >= 1 && position - 1 <= last), 2,
                  "position out of bounds");
    charge_range(lua, position, last, ELEMENT_FUEL);
    lua_geti(lua, 1, position);
    for (; position < last; position++)
        copy_element(lua, position + 1, position);
    lua_pushnil(lua);
    lua_seti(lua, 1, position);
    return 1;
}

const struct allowed library_table[] = {
    {"concat", table_concat}, {"insert", table_insert}, {"move", table_move},     {"pack", NULL},
    {"remove", table_remove}, {"sort", library_sort},   {"unpack", table_unpack}, {NULL, NULL},
};

/*
 * table.sort, as a stable merge sort. Lua's own takes pivots from the clock, so the order of equal
 * elements would change between runs. This one ends whatever the comparison says.
 */
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"

enum { LIST = 1, COMPARISON, SCRATCH_A, SCRATCH_B, LEFT, RIGHT };
enum { STEP_FUEL = 4 };

static bool right_comes_first(lua_State *lua)
{
    if (lua_isnil(lua, COMPARISON))
        return lua_compare(lua, RIGHT, LEFT, LUA_OPLT);
    lua_pushvalue(lua, COMPARISON);
    lua_pushvalue(lua, RIGHT);
    lua_pushvalue(lua, LEFT);
    lua_call(lua, 2, 1);
    bool result = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return result;
}

/* Merges from[left, middle) and from[middle, end) into to[left, end). */
static void merge(lua_State *lua, int from, int to, lua_Integer left, lua_Integer middle,
                  lua_Integer end)
{
    lua_Integer right = middle;
    lua_rawgeti(lua, from, left);
    lua_rawgeti(lua, from, right);
    for (lua_Integer out = left; out < end; out++) {
        bool take_right = left == middle || (right < end && right_comes_first(lua));
        lua_pushvalue(lua, take_right ? RIGHT : LEFT);
        lua_rawseti(lua, to, out);
        lua_rawgeti(lua, from, take_right ? ++right : ++left);
        lua_replace(lua, take_right ? RIGHT : LEFT);
    }
    lua_pop(lua, 2);
}

static lua_Integer at_most(lua_Integer value, lua_Integer limit)
{
    return value < limit ? value : limit;
}

int library_sort(lua_State *lua)
{
    luaL_checktype(lua, LIST, LUA_TTABLE);
    if (!lua_isnoneornil(lua, COMPARISON))
        luaL_checktype(lua, COMPARISON, LUA_TFUNCTION);
    lua_settop(lua, COMPARISON);
    lua_Integer count = luaL_len(lua, LIST);
    if (count < 2)
        return 0;
    luaL_argcheck(lua, count < INT32_MAX, LIST, "array too big");
    meter_charge(lua, count * STEP_FUEL * (64 - __builtin_clzll((uint64_t)count)));

    lua_createtable(lua, (int)count, 0);
    lua_createtable(lua, (int)count, 0);
    int from = SCRATCH_A;
    for (lua_Integer i = 1; i <= count; i++) {
        lua_geti(lua, LIST, i);
        lua_rawseti(lua, from, i);
    }
    for (lua_Integer width = 1; width < count; width *= 2) {
        int to = from == SCRATCH_A ? SCRATCH_B : SCRATCH_A;
        for (lua_Integer left = 1; left <= count; left += 2 * width)
            merge(lua, from, to, left, at_most(left + width, count + 1),
                  at_most(left + 2 * width, count + 1));
        from = to;
    }
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(lua, from, i);
        lua_seti(lua, LIST, i);
    }
    return 0;
}

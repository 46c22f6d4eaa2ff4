/* The math library, with the same bits on every CPU and random numbers from the seat's stream. */
#include "engine/base/maths.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"

#include <float.h>
#include <math.h>

enum { FUNCTION_FUEL = 4, SEED_FUEL = 10, DIVIDED_BITS_PER_FUEL = 32 };

#define UNARY(name)                                                                                \
    static int math_##name(lua_State *lua)                                                         \
    {                                                                                              \
        meter_tally(lua, FUNCTION_FUEL);                                                           \
        lua_pushnumber(lua, maths_##name(luaL_checknumber(lua, 1)));                               \
        return 1;                                                                                  \
    }

UNARY(sin)
UNARY(cos)
UNARY(tan)
UNARY(asin)
UNARY(acos)
UNARY(exp)

static int math_atan(lua_State *lua)
{
    meter_tally(lua, FUNCTION_FUEL);
    double y = luaL_checknumber(lua, 1);
    lua_pushnumber(lua, maths_atan2(y, luaL_optnumber(lua, 2, 1)));
    return 1;
}

static int math_log(lua_State *lua)
{
    meter_tally(lua, FUNCTION_FUEL);
    double x = luaL_checknumber(lua, 1);
    if (lua_isnoneornil(lua, 2)) {
        lua_pushnumber(lua, maths_log(x));
        return 1;
    }
    double base = luaL_checknumber(lua, 2);
    if (base == 2)
        lua_pushnumber(lua, maths_log2(x));
    else if (base == 10)
        lua_pushnumber(lua, maths_log10(x));
    else
        lua_pushnumber(lua, maths_log(x) / maths_log(base));
    return 1;
}

/* Where Lua's build has the processor do it, it is a long division. */
static int math_fmod(lua_State *lua)
{
    int exponent = 0;
    if (lua_type(lua, 1) == LUA_TNUMBER && isfinite(lua_tonumber(lua, 1)))
        frexp(lua_tonumber(lua, 1), &exponent);
    meter_tally(lua, exponent > DBL_MANT_DIG ? exponent / DIVIDED_BITS_PER_FUEL : 0);
    return library_call_stock(lua);
}

/* Given no seed, Lua's own would take one from the clock. */
static int math_randomseed(lua_State *lua)
{
    meter_tally(lua, SEED_FUEL);
    if (lua_isnone(lua, 1))
        for (int i = 0; i < 2; i++)
            lua_pushinteger(lua, (lua_Integer)stream_bits(&sandbox_of(lua)->stream));
    luaL_checknumber(lua, 1);
    if (lua_gettop(lua) > 2)
        lua_settop(lua, 2);
    lua_pushvalue(lua, lua_upvalueindex(1));
    lua_insert(lua, 1);
    lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
    return lua_gettop(lua);
}

void library_seed_random(lua_State *lua)
{
    lua_getfield(lua, -1, "randomseed");
    lua_call(lua, 0, 0);
}

const struct allowed library_math[] = {
    {"abs", NULL},
    {"acos", math_acos},
    {"asin", math_asin},
    {"atan", math_atan},
    {"ceil", NULL},
    {"cos", math_cos},
    {"deg", NULL},
    {"exp", math_exp},
    {"floor", NULL},
    {"fmod", math_fmod},
    {"huge", NULL},
    {"log", math_log},
    {"max", library_charge_for_list},
    {"maxinteger", NULL},
    {"min", library_charge_for_list},
    {"mininteger", NULL},
    {"modf", NULL},
    {"pi", NULL},
    {"rad", NULL},
    {"random", NULL},
    {"randomseed", math_randomseed},
    {"sin", math_sin},
    {"sqrt", NULL},
    {"tan", math_tan},
    {"tointeger", NULL},
    {"type", NULL},
    {"ult", NULL},
    {NULL, NULL},
};

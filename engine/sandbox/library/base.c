/* The global functions and the coroutine library. */
#include "engine/sandbox/library/info.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/vm/repairs.h"
#include "engine/sandbox/vm/tolls.h"

#define IDENTITIES_KEY "identities"
#define IPAIRS_KEY "ipairs"

enum {
    TEXT_FUEL = 20,
    CALL_FUEL = 10,
    /* A new coroutine starts a new lot of instructions, and may end before that lot is counted. */
    COROUTINE_FUEL = METER_LOT,
};

/* Long strings that are equal are one key in a table, but need not be one object. */
static void push_object(lua_State *lua, int index)
{
    if (lua_type(lua, index) == LUA_TSTRING)
        lua_pushlightuserdata(lua, (void *)lua_topointer(lua, index));
    else
        lua_pushvalue(lua, index);
}

void library_push_identity(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    if (!luaL_getsubtable(lua, LUA_REGISTRYINDEX, IDENTITIES_KEY)) {
        lua_createtable(lua, 0, 1);
        lua_pushliteral(lua, "k");
        lua_setfield(lua, -2, "__mode");
        lua_setmetatable(lua, -2);
    }
    int identities = lua_gettop(lua); /* numbers by object; entry 1 is the last one given */
    push_object(lua, index);
    lua_rawget(lua, identities);
    lua_Integer number = lua_tointeger(lua, -1);
    if (number == 0) {
        lua_rawgeti(lua, identities, 1);
        number = lua_tointeger(lua, -1) + 1;
        lua_pushinteger(lua, number);
        lua_rawseti(lua, identities, 1);
        push_object(lua, index);
        lua_pushinteger(lua, number);
        lua_rawset(lua, identities);
    }
    lua_settop(lua, identities - 1);
    lua_pushfstring(lua, "#%I", number);
}

const char *library_push_text(lua_State *lua, int index, size_t *size)
{
    index = lua_absindex(lua, index);
    meter_charge(lua, TEXT_FUEL);
    if (lua_type(lua, index) == LUA_TNUMBER && !lua_isinteger(lua, index)) {
        lua_pushvalue(lua, index);
        return lua_tolstring(lua, -1, size); /* as .. does, so that tolls.c charges for it */
    }
    if (lua_type(lua, index) < LUA_TTABLE)
        return luaL_tolstring(lua, index, size);
    if (luaL_callmeta(lua, index, "__tostring")) {
        if (!lua_isstring(lua, -1))
            luaL_error(lua, "'__tostring' must return a string");
        return lua_tolstring(lua, -1, size);
    }
    int name_type = luaL_getmetafield(lua, index, "__name");
    if (name_type != LUA_TSTRING) {
        lua_pop(lua, name_type == LUA_TNIL ? 0 : 1);
        lua_pushstring(lua, luaL_typename(lua, index));
    }
    lua_pushliteral(lua, ": ");
    library_push_identity(lua, index);
    lua_concat(lua, 3);
    return lua_tolstring(lua, -1, size);
}

static int base_tostring(lua_State *lua)
{
    luaL_checkany(lua, 1);
    library_push_text(lua, 1, NULL);
    return 1;
}

/* It costs the same once the log is full, so the size of the log cannot change a match. */
static int base_print(lua_State *lua)
{
    struct sandbox *sandbox = sandbox_of(lua);
    int count = lua_gettop(lua);
    for (int i = 1; i <= count; i++) {
        size_t size;
        const char *text = library_push_text(lua, i, &size);
        meter_charge(lua, (int64_t)size / 8);
        if (i > 1)
            log_write(&sandbox->log, sandbox->step, "\t", 1);
        log_write(&sandbox->log, sandbox->step, text, size);
        lua_pop(lua, 1);
    }
    log_write(&sandbox->log, sandbox->step, "\n", 1);
    return 0;
}

static int base_fuel(lua_State *lua)
{
    lua_pushinteger(lua, sandbox_of(lua)->meter.balance);
    return 1;
}

/* Only "count" does anything: the collector is the host's to run. */
static int base_collectgarbage(lua_State *lua)
{
    if (strcmp(luaL_optstring(lua, 1, "collect"), "count") == 0)
        lua_pushnumber(lua, (lua_Number)sandbox_of(lua)->meter.memory / 1024);
    else
        lua_pushinteger(lua, 0);
    return 1;
}

/* A finaliser runs in the middle of the host's work, and with Lua's hook off. */
static int base_setmetatable(lua_State *lua)
{
    meter_tally(lua, CALL_FUEL);
    if (lua_istable(lua, 2)) {
        lua_pushliteral(lua, "__gc");
        if (lua_rawget(lua, 2) != LUA_TNIL)
            return luaL_error(lua, "__gc is left out of the sandbox: use __close to tidy up");
        lua_pop(lua, 1);
    }
    library_call_stock(lua);
    repairs_keep_metatable(lua);
    return 1;
}

/* With no base, tolls.c charges for it. */
static int base_tonumber(lua_State *lua)
{
    if (lua_type(lua, 1) == LUA_TSTRING && !lua_isnoneornil(lua, 2))
        meter_charge(lua, CALL_FUEL + (int64_t)lua_rawlen(lua, 1));
    return library_call_stock(lua);
}

static int base_next(lua_State *lua)
{
    meter_tally(lua, LIBRARY_STEP_FUEL);
    luaL_checktype(lua, 1, LUA_TTABLE);
    lua_settop(lua, 2);
    if (tolls_next(lua))
        return 2;
    lua_pushnil(lua);
    return 1;
}

static int next_in_list(lua_State *lua)
{
    meter_tally(lua, LIBRARY_STEP_FUEL);
    lua_Integer index = luaL_intop(+, luaL_checkinteger(lua, 2), 1);
    lua_pushinteger(lua, index);
    return lua_geti(lua, 1, index) == LUA_TNIL ? 1 : 2;
}

static int return_iterator(lua_State *lua, int status, lua_KContext context)
{
    return 3;
}

/* Lua's own pairs and ipairs return bare C functions: see helper_register. */
static int base_pairs(lua_State *lua)
{
    luaL_checkany(lua, 1);
    if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(lua, 1);
        lua_callk(lua, 1, 3, 0, return_iterator);
        return 3;
    }
    luaL_checktype(lua, 1, LUA_TTABLE);
    library_push_next(lua);
    lua_pushvalue(lua, 1);
    lua_pushnil(lua);
    return 3;
}

static int base_ipairs(lua_State *lua)
{
    library_call_stock(lua); /* ..., iterator, list, 0 */
    if (lua_getfield(lua, LUA_REGISTRYINDEX, IPAIRS_KEY) == LUA_TNIL) {
        lua_pushcclosure(lua, next_in_list, 1);
        lua_pushvalue(lua, -1);
        lua_setfield(lua, LUA_REGISTRYINDEX, IPAIRS_KEY);
    }
    lua_replace(lua, -4);
    return 3;
}

static int charge_for_arguments(lua_State *lua)
{
    meter_charge(lua, CALL_FUEL + lua_gettop(lua));
    return library_call_stock(lua);
}

static int base_select(lua_State *lua)
{
    meter_charge(lua, lua_gettop(lua) / 2);
    return library_call_stock(lua);
}

const struct allowed library_base[] = {
    {"_VERSION", NULL},
    {"assert", NULL},
    {"collectgarbage", base_collectgarbage},
    {"error", charge_for_arguments},
    {"fuel", base_fuel},
    {"getmetatable", NULL},
    {"ipairs", base_ipairs},
    {"next", base_next},
    {"pairs", base_pairs},
    {"pcall", charge_for_arguments},
    {"print", base_print},
    {"rawequal", NULL},
    {"rawget", NULL},
    {"rawlen", NULL},
    {"rawset", info_rawset},
    {"select", base_select},
    {"setmetatable", base_setmetatable},
    {"tonumber", base_tonumber},
    {"tostring", base_tostring},
    {"type", NULL},
    {"xpcall", charge_for_arguments},
    {NULL, NULL},
};

static int new_coroutine(lua_State *lua)
{
    meter_charge(lua, COROUTINE_FUEL);
    return library_call_stock(lua);
}

/* Not close: nesting it overflows the C stack in Lua 5.4.4. */
const struct allowed library_coroutine[] = {
    {"create", new_coroutine},
    {"isyieldable", NULL},
    {"resume", charge_for_arguments},
    {"running", NULL},
    {"status", NULL},
    {"wrap", new_coroutine},
    {"yield", charge_for_arguments},
    {NULL, NULL},
};

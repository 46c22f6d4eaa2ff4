#include "engine/sandbox/library/library.h"

#include "engine/sandbox/meter.h"

#include <lualib.h>

#define NEXT_KEY "next"

enum { FREE_ARGUMENTS = 8, ARGUMENT_FUEL = 2 };

int library_call_stock(lua_State *lua)
{
    return lua_tocfunction(lua, lua_upvalueindex(1))(lua);
}

int library_charge_for_list(lua_State *lua)
{
    int count = lua_gettop(lua);
    if (count > FREE_ARGUMENTS)
        meter_charge(lua, (int64_t)count * ARGUMENT_FUEL);
    return library_call_stock(lua);
}

void library_push_next(lua_State *lua)
{
    lua_getfield(lua, LUA_REGISTRYINDEX, NEXT_KEY);
}

/* Replaces Lua's value on top of the stack with what the bot gets. */
static void wrap(lua_State *lua, lua_CFunction guard)
{
    if (guard)
        lua_pushcclosure(lua, guard, 1);
    else if (!lua_iscfunction(lua, -1))
        return;
    else if (lua_getupvalue(lua, -1, 1))
        lua_pop(lua, 1); /* a closure already */
    else
        lua_pushcclosure(lua, lua_tocfunction(lua, -1), 1);
}

/* Replaces the table on top of the stack with a copy of what is allowed in it. */
static void filter(lua_State *lua, const struct allowed *list)
{
    int count = 0;
    while (list[count].name)
        count++;
    lua_createtable(lua, 0, count);
    for (; list->name; list++) {
        lua_getfield(lua, -2, list->name);
        wrap(lua, list->guard);
        lua_setfield(lua, -2, list->name);
    }
    lua_remove(lua, -2);
}

static void push_library(lua_State *lua, lua_CFunction open, const struct allowed *list)
{
    lua_pushcfunction(lua, open);
    lua_call(lua, 0, 1);
    filter(lua, list);
}

static void install_globals(lua_State *lua)
{
    push_library(lua, luaopen_base, library_base);
    lua_getfield(lua, -1, "next");
    lua_setfield(lua, LUA_REGISTRYINDEX, NEXT_KEY);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, LUA_GNAME);
    lua_rawseti(lua, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}

/* Opening the library also points every string's metatable at Lua's own, unguarded table. */
static void install_strings(lua_State *lua)
{
    push_library(lua, luaopen_string, library_string);
    lua_pushliteral(lua, "");
    lua_getmetatable(lua, -1);
    filter(lua, library_string_metatable); /* string, "", metatable */
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
    lua_setglobal(lua, LUA_STRLIBNAME);
}

void library_install(lua_State *lua)
{
    install_globals(lua);
    install_strings(lua);
    push_library(lua, luaopen_coroutine, library_coroutine);
    lua_setglobal(lua, LUA_COLIBNAME);
    push_library(lua, luaopen_table, library_table);
    lua_setglobal(lua, LUA_TABLIBNAME);
    push_library(lua, luaopen_utf8, library_utf8);
    lua_setglobal(lua, LUA_UTF8LIBNAME);
    push_library(lua, luaopen_math, library_math);
    library_seed_random(lua);
    lua_setglobal(lua, LUA_MATHLIBNAME);
}

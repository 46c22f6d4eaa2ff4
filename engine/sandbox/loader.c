#include "engine/sandbox/loader.h"

#include "engine/base/text.h"
#include "engine/sandbox/advice.h"
#include "engine/sandbox/errors.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/stop.h"
#include "engine/sandbox/vm/repairs.h"

#include <stdio.h>

#define GET_ACTIONS "getActions"
#define SETUP "setup"

#define MAIN_CHUNK "=" REPORT_FILE_MARK

enum { REQUIRE_FUEL = 20 };

void loader_compile(struct sandbox *sandbox, lua_State *lua, const char *whole, size_t size,
                    const char *chunk_name)
{
    /* A #! line is skipped up to its newline, which keeps the line numbers true. */
    const char *text = whole[0] == '#' ? strchrnul(whole, '\n') : whole;
    size -= (size_t)(text - whole);
    if (luaL_loadbufferx(lua, text, size, chunk_name, "t") != LUA_OK) {
        const char *message = lua_tostring(lua, -1);
        const char *advice = advice_on_syntax(text, message);
        stop_bot(sandbox, NULL, FORFEIT_SYNTAX, "%.300s%s", message, advice ? advice : "");
    }
    int line = repairs_find_long_chain(text, size);
    if (line > 0)
        stop_bot(sandbox, NULL, FORFEIT_SYNTAX,
                 "%s:%d: over %d fields in a row, as in a.b.c: keep a part in a local",
                 chunk_name + strlen("="), line, REPAIRS_LONGEST_CHAIN);
}

static void compile_file(struct sandbox *sandbox, const struct source_file *file)
{
    char chunk_name[sizeof MAIN_CHUNK + sizeof file->path];
    snprintf(chunk_name, sizeof chunk_name, MAIN_CHUNK "%s%s", file->path[0] ? "/" : "",
             file->path);
    loader_compile(sandbox, sandbox->lua, file->text, file->size, chunk_name);
}

/* Upvalues: by each module's path, its compiled file, and what that returned. */
static int require(lua_State *lua)
{
    size_t size;
    char path[SOURCE_MAX_PATH + 1];
    const char *name = luaL_checklstring(lua, 1, &size);
    meter_charge(lua, REQUIRE_FUEL);
    lua_settop(lua, 1);
    lua_pushlstring(lua, path, source_module_path(name, size, path) ? strlen(path) : 0);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(2)) != LUA_TNIL)
        return 1;
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL)
        return luaL_error(lua,
                          "the module \"%s\" did not come with this bot: some file must require "
                          "it by its name in quotes",
                          name);
    lua_pushvalue(lua, 1);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1))
        lua_pushboolean(lua, true);
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, lua_upvalueindex(2));
    return 1;
}

/* Gives the bot `require`. False if a module cannot have the charges that are asked for. */
static bool compile_modules(struct sandbox *sandbox, struct source_file file, bool with_charges)
{
    lua_State *lua = sandbox->lua;
    int top = lua_gettop(lua);
    lua_newtable(lua);
    while (source_next_file(&file)) {
        lua_pushlstring(lua, file.path, strlen(file.path));
        compile_file(sandbox, &file);
        if (with_charges && !meter_add_charges(lua)) {
            lua_settop(lua, top);
            return false;
        }
        lua_rawset(lua, -3);
    }
    lua_newtable(lua);
    lua_pushcclosure(lua, require, 2);
    lua_setglobal(lua, "require");
    return true;
}

/* Pushes the main file. Either every file counts its own instructions, or Lua's hook counts all. */
static void compile_files(struct sandbox *sandbox, const struct buffer *source)
{
    struct source_file main = source_main_file(buffer_text(source));
    bool has_modules = main.size < source->size;
    bool may_charge = !has_modules || compile_modules(sandbox, main, true);
    compile_file(sandbox, &main);
    bool has_charges = may_charge && meter_add_charges(sandbox->lua);
    if (has_modules && !has_charges)
        compile_modules(sandbox, main, false);
    meter_count_instructions(sandbox, has_charges);
}

static bool push_function(lua_State *lua, int table, const char *prefix, const char *name)
{
    lua_pushfstring(lua, "%s%s", prefix, name);
    return lua_rawget(lua, table) == LUA_TFUNCTION;
}

/* Pushes the NAME_ of the one function called NAME_getActions, or an empty string. */
static const char *push_contest_prefix(struct sandbox *sandbox, int table)
{
    lua_State *lua = sandbox->lua;
    const char *found = NULL;
    for (lua_pushnil(lua); lua_next(lua, table); lua_pop(lua, 1)) {
        if (lua_type(lua, -2) != LUA_TSTRING || !lua_isfunction(lua, -1) ||
            !text_ends_with(lua_tostring(lua, -2), "_" GET_ACTIONS))
            continue;
        if (found)
            stop_bot(sandbox, NULL, FORFEIT_LOAD,
                     REPORT_FILE_MARK " has both %.80s and %.80s: keep one", found,
                     lua_tostring(lua, -2));
        found = lua_tostring(lua, -2);
    }
    return lua_pushlstring(lua, found, found ? strlen(found) - strlen(GET_ACTIONS) : 0);
}

/* If the table on top has getActions, stores it, and pushes whatever it has for setup. */
static bool take_functions(struct sandbox *sandbox)
{
    lua_State *lua = sandbox->lua;
    int table = lua_gettop(lua);
    if (!lua_istable(lua, table))
        return false;
    const char *prefix = "";
    if (!push_function(lua, table, prefix, GET_ACTIONS)) {
        prefix = push_contest_prefix(sandbox, table);
        if (!push_function(lua, table, prefix, GET_ACTIONS))
            return false;
    }
    lua_replace(lua, SLOT_GET_ACTIONS);
    if (!push_function(lua, table, prefix, SETUP))
        push_function(lua, table, "", SETUP);
    return true;
}

/* Leaves the bot's setup, or something that is no function, on top of the file's result. */
static void find_functions(struct sandbox *sandbox)
{
    if (take_functions(sandbox))
        return;
    lua_pushglobaltable(sandbox->lua);
    if (!take_functions(sandbox))
        stop_bot(sandbox, NULL, FORFEIT_LOAD,
                 REPORT_FILE_MARK " has no " GET_ACTIONS ": define a global function " GET_ACTIONS
                                  "(gameInfo, botVars), not a local one");
}

static bool call_setup(struct sandbox *sandbox, int handler)
{
    lua_State *lua = sandbox->lua;
    if (lua_isfunction(lua, -1)) {
        const struct seating *seating = &sandbox->seating;
        if (seating->game->takes_values)
            lua_pushinteger(lua, seating->seat + 1);
        else
            lua_pushstring(lua, seating->game->seat_names[seating->seat]);
        if (!errors_call(lua, 1, 1, handler))
            return false;
    } else {
        lua_pushnil(lua);
    }
    if (lua_isnil(lua, -1))
        lua_newtable(lua);
    lua_replace(lua, SLOT_BOT_VARS);
    return true;
}

enum forfeit loader_load(struct sandbox *sandbox, const struct buffer *source)
{
    lua_State *lua = sandbox->lua;
    struct buffer *message = &sandbox->seating.report->forfeit_message;
    errors_push_handler(lua, message);
    int handler = lua_gettop(lua);

    compile_files(sandbox, source);
    if (!errors_call(lua, 0, 1, handler))
        return FORFEIT_LOAD;
    find_functions(sandbox);
    if (!call_setup(sandbox, handler))
        return FORFEIT_SETUP;
    lua_settop(lua, handler - 1);
    buffer_truncate(message, 0);
    return FORFEIT_NONE;
}

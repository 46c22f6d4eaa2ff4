#include "engine/sandbox/loader.h"

#include "engine/base/text.h"
#include "engine/sandbox/advice.h"
#include "engine/sandbox/errors.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/stop.h"

#define GET_ACTIONS "getActions"
#define SETUP "setup"

void loader_compile(struct sandbox *sandbox, lua_State *lua, const struct buffer *source,
                    const char *chunk_name)
{
    /* A #! line is skipped up to its newline, which keeps the line numbers true. */
    const char *whole = buffer_text(source);
    const char *text = whole[0] == '#' ? strchrnul(whole, '\n') : whole;
    size_t size = source->size - (size_t)(text - whole);
    if (luaL_loadbufferx(lua, text, size, chunk_name, "t") == LUA_OK)
        return;

    const char *message = lua_tostring(lua, -1);
    const char *advice = advice_on_syntax(text, message);
    stop_bot(sandbox, NULL, FORFEIT_SYNTAX, "%.300s%s", message, advice ? advice : "");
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

    loader_compile(sandbox, lua, source, "=" REPORT_FILE_MARK);
    meter_count_instructions(sandbox);
    if (!errors_call(lua, 0, 1, handler))
        return FORFEIT_LOAD;
    find_functions(sandbox);
    if (!call_setup(sandbox, handler))
        return FORFEIT_SETUP;
    lua_settop(lua, handler - 1);
    buffer_truncate(message, 0);
    return FORFEIT_NONE;
}

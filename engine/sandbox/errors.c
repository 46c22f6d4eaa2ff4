#include "engine/sandbox/errors.h"

#include "engine/base/text.h"
#include "engine/sandbox/advice.h"
#include "engine/sandbox/meter.h"

#include <stdio.h>

enum {
    TRACEBACK_LEVELS = 12,
    ERROR_FUEL = 200,
    LONGEST_TEXT = 2000,
    LINE_SIZE = 192,
};

static void write_text(struct sandbox *sandbox, const char *text)
{
    log_write(&sandbox->log, sandbox->step, text, strlen(text));
}

/* The innermost frame that is written in Lua. */
static bool find_frame(lua_State *lua, lua_Debug *frame)
{
    for (int level = 0; level < TRACEBACK_LEVELS && lua_getstack(lua, level, frame); level++)
        if (lua_getinfo(lua, "Sl", frame) && frame->currentline > 0)
            return true;
    return false;
}

static void write_traceback(struct sandbox *sandbox, lua_State *lua)
{
    lua_Debug frame;
    for (int level = 0; !sandbox->log.is_cut && lua_getstack(lua, level, &frame); level++) {
        if (level == TRACEBACK_LEVELS) {
            write_text(sandbox, "\t...\n");
            break;
        }
        char line[LINE_SIZE];
        lua_getinfo(lua, "Sln", &frame);
        if (frame.currentline <= 0)
            continue;
        if (frame.name)
            snprintf(line, sizeof line, "\t%s:%d: in function '%.64s'\n", frame.short_src,
                     frame.currentline, frame.name);
        else if (frame.linedefined > 0)
            snprintf(line, sizeof line, "\t%s:%d: in the function from line %d\n", frame.short_src,
                     frame.currentline, frame.linedefined);
        else
            snprintf(line, sizeof line, "\t%s:%d: in the main chunk\n", frame.short_src,
                     frame.currentline);
        write_text(sandbox, line);
    }
}

static void write_part(struct sandbox *sandbox, struct buffer *summary, const char *text,
                       size_t size)
{
    log_write(&sandbox->log, sandbox->step, text, size);
    if (summary)
        text_append_clean(summary, text, size, REPORT_MESSAGE_SIZE);
}

void errors_record(lua_State *lua, const char *text, size_t size, struct buffer *summary)
{
    struct sandbox *sandbox = sandbox_of(lua);
    if (summary->size > 0)
        summary = NULL;
    if (!summary && sandbox->log.is_cut)
        return;
    size = size < LONGEST_TEXT ? size : LONGEST_TEXT;

    lua_Debug frame;
    if (!text_starts_with(text, REPORT_FILE_MARK) && find_frame(lua, &frame) &&
        !text_starts_with(text, frame.short_src)) {
        char place[LINE_SIZE];
        snprintf(place, sizeof place, "%s:%d: ", frame.short_src, frame.currentline);
        write_part(sandbox, summary, place, strlen(place));
    }
    write_part(sandbox, summary, text, size);
    const char *advice = advice_on_error(text, size);
    if (advice)
        write_part(sandbox, summary, advice, strlen(advice));
    write_text(sandbox, "\n");
    write_traceback(sandbox, lua);
}

static int handle_error(lua_State *lua)
{
    meter_charge(lua, ERROR_FUEL);
    if (!lua_isstring(lua, 1) &&
        !(luaL_callmeta(lua, 1, "__tostring") && lua_type(lua, -1) == LUA_TSTRING))
        lua_pushfstring(lua, "error raised with a %s value", luaL_typename(lua, 1));
    if (lua_type(lua, -1) == LUA_TSTRING && lua_rawlen(lua, -1) == 0)
        lua_pushliteral(lua, "error raised with an empty message");
    size_t size;
    const char *text = lua_tolstring(lua, -1, &size);
    errors_record(lua, text, size, lua_touserdata(lua, lua_upvalueindex(1)));
    return 1;
}

bool errors_call(lua_State *lua, int arguments, int results, int handler)
{
    int status = lua_pcall(lua, arguments, results, handler);
    if (status != LUA_OK && status != LUA_ERRRUN) {
        /* Lua skips the handler for a stack it cannot grow, and for "not enough memory". */
        size_t size;
        const char *text = lua_tolstring(lua, -1, &size);
        lua_getupvalue(lua, handler, 1);
        errors_record(lua, text, size, lua_touserdata(lua, -1));
        lua_pop(lua, 1);
    }
    return status == LUA_OK;
}

void errors_push_handler(lua_State *lua, struct buffer *summary)
{
    lua_pushlightuserdata(lua, summary);
    lua_pushcclosure(lua, handle_error, 1);
}

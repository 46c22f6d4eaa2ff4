/*
 * Telling an author what went wrong. Tracebacks are written straight to the log and allocate
 * nothing in Lua, so a match plays the same whether or not the log has room for them.
 */
#pragma once

#include "engine/sandbox/internal.h"

/*
 * Logs `text` with its line, any advice, and a traceback of `lua`. If `summary` is still empty, it
 * gets the same without the traceback; it must already have room for REPORT_MESSAGE_SIZE.
 */
void errors_record(lua_State *lua, const char *text, size_t size, struct buffer *summary);

/* Pushes the message handler for lua_pcall, which records each error with this `summary`. */
void errors_push_handler(lua_State *lua, struct buffer *summary);

/* lua_pcall with such a handler. False after an error, which is recorded, and is the one result. */
bool errors_call(lua_State *lua, int arguments, int results, int handler);

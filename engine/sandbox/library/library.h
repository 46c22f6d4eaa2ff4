/*
 * What a bot may call. Each of Lua's libraries is opened out of the bot's sight, and only the
 * names listed in this folder's files are copied into its environment.
 */
#pragma once

#include "engine/sandbox/internal.h"

/* Builds the bot's globals. */
void library_install(lua_State *lua);

/* Pushes the `next` that the bot was given. */
void library_push_next(lua_State *lua);

/* An allowed name. A guard takes the place of Lua's function, which library_call_stock reaches. */
struct allowed {
    const char *name;
    lua_CFunction guard;
};

/* What a step of an iterator costs: Lua counts a whole turn of an empty loop as one instruction. */
enum { LIBRARY_STEP_FUEL = 3 };

/* Each list ends with a NULL name. */
extern const struct allowed library_base[], library_coroutine[], library_math[], library_string[],
    library_string_metatable[], library_table[], library_utf8[];

/* From a guard: runs Lua's own function on the same stack. */
int library_call_stock(lua_State *lua);

/* A guard for a function that works through any number of arguments. The first few are free. */
int library_charge_for_list(lua_State *lua);

/* Pushes the value as text, as tostring does, but with no address in it. */
const char *library_push_text(lua_State *lua, int index, size_t *size);

/* Pushes what stands in for the address of an object: "#1", "#2", ... */
void library_push_identity(lua_State *lua, int index);

/* Seeds math.random, in the table on top of the stack, from the seat's stream. */
void library_seed_random(lua_State *lua);

/* string.find, and the three others that take a pattern */
int library_find(lua_State *lua);
int library_match(lua_State *lua);
int library_gmatch(lua_State *lua);
int library_gsub(lua_State *lua);

/* table.sort */
int library_sort(lua_State *lua);

/*
 * Counts a Lua program's instructions as Lua's count hook does, at a small part of the cost. The
 * program is compiled, dumped, and loaded again with charges among its instructions.
 *
 * It depends on Lua's bytecode:
 *   instruction.h  the encoding of instructions
 *   charges.c      where the charges go
 *   chunk.c        reading and writing a dump
 *   counter.c      what a charge does
 * meson.build tries it on the Lua at hand. If that fails, absent.c takes its place.
 *
 * The count is the hook's whenever a function is called or returns. It differs in two ways:
 * - A function pays ahead, so an error or a yield can find it to have paid for instructions that it
 *   has not run. That is at most COUNTER_MOST_AHEAD. Over a call it is none, but for one for each
 *   call, return or table that is waiting for all of its results, as in f(g()).
 * - The hook counts one more for arithmetic that needs a metamethod, and for an iterator or a tail
 *   call that yields.
 */
#pragma once

#include "engine/base/buffer.h"

#include <lua.h>

enum { COUNTER_MOST_AHEAD = 32 };

/* "counter", or "hook" in a build that has no counter. */
extern const char counter_name[];

/*
 * Appends a binary chunk for the function on top of the stack, with charges in it. It leaves the
 * state alone. False if the function's dump is over `largest`, or a loop would be too long for its
 * jump: the hook must then count it.
 */
bool counter_rewrite(lua_State *lua, size_t largest, struct buffer *out);

/*
 * Has the charges call `hook`, with no event, for every `lot` instructions. New coroutines take it
 * over. The hook may use a few slots of the stack, and must not yield.
 */
void counter_set_hook(lua_State *lua, lua_Hook hook, int lot);

/* Runs a program both ways in this new state. True if the counts agree, or there is no counter. */
bool counter_agrees_with_hook(lua_State *lua);

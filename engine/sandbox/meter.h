/* Counts a bot's fuel and memory, and stops it at the limits. */
#pragma once

#include "engine/sandbox/internal.h"

/* Instructions are counted in lots of this many. */
enum { METER_LOT = 100 };

/* Wipes the arena and lifts the fuel limit, for the host to build a state. */
void meter_reset(struct sandbox *sandbox);

/* The lua_Alloc of a bot's state. It never fails: it stops the bot instead. */
void *meter_allocate(void *context, void *memory, size_t old_size, size_t new_size);

/* The fuel that each decision is granted. */
int64_t meter_allowance(const struct seating *seating);

/* Starts counting, with the fuel for loading. */
void meter_begin_loading(struct sandbox *sandbox);

/*
 * Replaces the compiled file on top of the stack with one that counts its own instructions, at no
 * cost in fuel or memory. False if that cannot be done.
 */
bool meter_add_charges(lua_State *lua);

/* By the charges, if every file has them, and otherwise by Lua's hook. */
void meter_count_instructions(struct sandbox *sandbox, bool has_charges);

/* For a further file on top, in a state that is counted already. False if it cannot be. */
bool meter_count_more_instructions(lua_State *lua);

/* Stops a bot that is past the limit on its memory, or on its fuel. */
void meter_check(struct sandbox *sandbox);

void meter_end_loading(struct sandbox *sandbox);

/* Grants a decision's fuel. False if the bot is still in debt, and so sits this one out. */
bool meter_begin_decision(struct sandbox *sandbox);

/* False if it overdrew. */
bool meter_end_decision(struct sandbox *sandbox);

void meter_charge(lua_State *lua, int64_t fuel);

/*
 * The same, for a caller that cannot tell which coroutine is running, and so can name no line. A
 * small charge is left for the next lot of instructions to judge, which can.
 */
void meter_charge_anywhere(struct sandbox *sandbox, int64_t fuel);

/* Takes back all that was charged since the balance was `balance`: that work was the host's. */
void meter_waive_since(struct sandbox *sandbox, int64_t balance);

/* For a small, fixed price on a hot path: the next charge or lot of instructions judges it. */
static inline void meter_tally(lua_State *lua, int64_t fuel)
{
    sandbox_of(lua)->meter.balance -= fuel;
}

/* Stops a bot that is about to make a string over the limit. */
void meter_check_string(struct sandbox *sandbox, lua_State *running, double size);

/*
 * For an author who asks: fuel by function, and slips that raise no error. It allocates nothing in
 * Lua and costs no fuel, so a match is the same with or without it.
 */
#pragma once

#include "engine/sandbox/internal.h"

/* Reserves the room it needs in the report, if the seating asks for it. */
void inspector_init(struct sandbox *sandbox);

/* The rest is only for a seating that asked. */

/* Counts the fuel spent since the last call against the bot's running function. */
void inspector_sample(lua_State *lua);

/* The bot read the value at `index` from gameInfo, which has no such field. */
void inspector_note_field(lua_State *lua, int index);

/* The bot returned the value at `index`, or had it in its list, and the game ignores it. */
void inspector_note_order(lua_State *lua, int index);

/* The top two values are what the bot returned. It notes what the game will not see of them. */
void inspector_pop_second_result(lua_State *lua);

/* Any other slip, in words. Each is noted once. */
void inspector_note(struct sandbox *sandbox, const char *slip);

static inline bool inspector_is_dissecting(const struct sandbox *sandbox)
{
    return sandbox->seating.inspects && sandbox->step == sandbox->seating.dissected_step;
}

/* The rest is only for that step, which must be the last: these may change the bot's state. */

/* Before the decision: clears the report, which will then tell of this decision alone. */
void inspector_dissect(struct sandbox *sandbox);

/* The top value is the bot's gameInfo, or what it has returned. */
void inspector_note_info(struct sandbox *sandbox);
void inspector_note_result(struct sandbox *sandbox);

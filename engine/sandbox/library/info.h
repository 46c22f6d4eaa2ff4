/*
 * gameInfo. Most bots read a handful of its fields, so a field is built when it is first read.
 * From then on a plain one is refreshed before every decision, which makes reading it as fast as
 * any table's; a table is built anew in each decision that asks for it. None of this costs fuel.
 */
#pragma once

#include "engine/sandbox/internal.h"

/* Pushes SLOT_INFO and all that follows it, up to the last field's name. */
void info_create(struct sandbox *sandbox);

/* rawset, and gameInfo's __newindex. A key that is written over needs no watching. */
int info_rawset(lua_State *lua);

/* Makes SLOT_INFO true of the match as it stands, whatever the bot has written into it. */
void info_refresh(struct sandbox *sandbox);

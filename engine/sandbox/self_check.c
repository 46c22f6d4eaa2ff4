#include "engine/sandbox/self_check.h"

#include "engine/base/maths.h"
#include "engine/sandbox/counter/counter.h"
#include "engine/sandbox/hash_seed.h"
#include "engine/sandbox/vm/layout.h"

#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>

/* The C library's pow differs from ours in a few of every hundred results. */
enum { POWERS_TRIED = 500 };

static const char KNOWN_ORDER[] = "ybfvatrcpzwmixsuedqonhlkjg";

static void *allocate_plainly(void *context, void *memory, size_t old_size, size_t new_size)
{
    if (new_size > 0)
        return realloc(memory, new_size);
    free(memory);
    return NULL;
}

/*
 * The keys are "abc...z", "bc...z" and so on. A key's place depends on about two more bits of the
 * salt with each letter, so short keys alone would let many wrong salts pass.
 */
static bool gives_known_order(lua_State *lua)
{
    static const char keys[] = "abcdefghijklmnopqrstuvwxyz";
    lua_createtable(lua, 0, sizeof keys);
    for (const char *key = keys; *key; key++) {
        lua_pushstring(lua, key);
        lua_pushboolean(lua, true);
        lua_rawset(lua, 1);
    }
    char order[sizeof keys] = "";
    lua_pushnil(lua);
    for (char *next = order; lua_next(lua, 1); lua_pop(lua, 1))
        *next++ = *lua_tostring(lua, -2);
    return strcmp(order, KNOWN_ORDER) == 0;
}

static bool raises_with_our_pow(lua_State *lua)
{
    bool agrees = true;
    for (int i = 1; i <= POWERS_TRIED; i++) {
        double base = 1 + i / 7.0;
        lua_pushnumber(lua, base);
        lua_pushnumber(lua, base);
        lua_arith(lua, LUA_OPPOW);
        agrees &= lua_tonumber(lua, -1) == maths_pow(base, base);
        lua_pop(lua, 1);
    }
    return agrees;
}

static int look_at_layout(lua_State *lua)
{
    const struct vm_table *table = vm_at(lua, 1)->as.table;
    const struct vm_node *node = vm_find_name(table, vm_at(lua, 2)->as.string);
    const struct vm_thread *thread = vm_thread(lua);
    lua_pushboolean(lua, vm_at(lua, 1)->tag == VM_TABLE && vm_item_count(table) == 3 &&
                             table->items[2].tag == VM_FLOAT && vm_node_count(table) == 2 && node &&
                             node->tag == VM_INTEGER && node->as.integer == 7 &&
                             !table->metatable && vm_at(lua, -1)->as.string->size == 50 &&
                             thread->stack < thread->top && thread->top < thread->stack_end);
    return 1;
}

static bool has_known_layout(lua_State *lua)
{
    static const char source[] = "return (...)({1, 2, 0.5, a = 1, b = 7}, 'b', "
                                 "'a string that is too long for Lua to call it short')";
    if (luaL_loadstring(lua, source) != LUA_OK)
        return false;
    lua_pushcfunction(lua, look_at_layout);
    return lua_pcall(lua, 1, 1, 0) == LUA_OK && lua_toboolean(lua, -1);
}

/* Without its repair, Lua does not load the table. */
static bool is_intercepted(lua_State *lua)
{
    static const char source[] = "local t, one = {[true] = true}, 1\n"
                                 "return (function() return t[one < 2] end)()";
    return luaL_dostring(lua, source) == LUA_OK && lua_toboolean(lua, -1);
}

bool self_check_lua(size_t hash_seed_offset, struct error *error)
{
    lua_State *lua = hash_seed_new_state(hash_seed_offset, allocate_plainly, NULL);
    bool passed = lua && gives_known_order(lua) && raises_with_our_pow(lua) &&
                  has_known_layout(lua) && is_intercepted(lua);
    bool counts = passed && counter_agrees_with_hook(lua);
    if (lua)
        lua_close(lua);
    if (!passed)
        return FAIL(error, "the table order, ^ or the insides of this build of " LUA_RELEASE
                           " is not what koth needs to repeat a match");
    return counts || FAIL(error, "this koth cannot count the instructions of " LUA_RELEASE
                                 ": build it again with -Dcounter=disabled");
}

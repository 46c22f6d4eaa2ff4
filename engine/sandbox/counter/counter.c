#include "engine/sandbox/counter/counter.h"

#include "engine/sandbox/counter/chunk.h"
#include "engine/sandbox/counter/instruction.h"
#include "engine/sandbox/vm/layout.h"

#include <lauxlib.h>

const char counter_name[] = "counter";

__attribute__((noinline)) static void *end_lots(struct vm_thread *thread)
{
    while (thread->left_in_lot <= 0) {
        thread->left_in_lot += thread->lot;
        thread->hook((lua_State *)thread, NULL);
    }
    return NULL;
}

/*
 * Only OP_CLOSE calls it with LUA_OK and leave to yield, and it ignores the result, which later
 * versions of Lua have.
 */
INTERCEPT(luaF_close, void *, close_or_charge,
          (lua_State * lua, void *level, int status, int may_yield))
{
    struct vm_thread *thread = vm_thread(lua);
    int amount = status == LUA_OK && may_yield ? bx_of(thread->call->next_instruction[-1]) : 0;
    if (amount == 0)
        return close_or_charge_stock(lua, level, status, may_yield);
    thread->left_in_lot -= amount;
    return thread->left_in_lot > 0 ? NULL : end_lots(thread);
}

/* With no mask, Lua itself never calls the hook, and runs at its full speed. */
void counter_set_hook(lua_State *lua, lua_Hook hook, int lot)
{
    lua_sethook(lua, NULL, 0, lot);
    vm_thread(lua)->hook = hook;
}

struct dump {
    struct buffer bytes;
    size_t largest;
};

static int write_dump(lua_State *lua, const void *bytes, size_t size, void *context)
{
    struct dump *dump = context;
    if (size > dump->largest - dump->bytes.size)
        return 1;
    buffer_append(&dump->bytes, bytes, size);
    return 0;
}

bool counter_rewrite(lua_State *lua, size_t largest, struct buffer *out)
{
    struct dump dump = {.largest = largest};
    bool is_done =
        lua_dump(lua, write_dump, &dump, false) == 0 && chunk_add_charges(&dump.bytes, out);
    buffer_finish(&dump.bytes);
    return is_done;
}

/* It has every kind of instruction that charges.c treats apart. */
static const char PROOF[] = "local function each(limit, i) if i < limit then return i + 1 end end\n"
                            "local function list(...) return {...} end\n"
                            "local function first(...) return list(...)[1] end\n"
                            "local sum = 0\n"
                            "for i in each, 9, 0 do\n"
                            "  for j = 2, i do\n"
                            "    local is_odd = j % 2 == 1\n"
                            "    sum = sum + (is_odd and first(function() return j end)() or 0.5)\n"
                            "  end\n"
                            "  while sum > 20 do sum = sum - 7 end\n"
                            "end\n"
                            "return first(sum)";

static void count_one(lua_State *lua, lua_Debug *event)
{
    ++*(intptr_t *)lua_getextraspace(lua);
}

/* Calls the function on top, and leaves its result. Gives the count, or 0 after an error. */
static intptr_t count_call(lua_State *lua)
{
    intptr_t *count = lua_getextraspace(lua);
    *count = 0;
    return lua_pcall(lua, 0, 1, 0) == LUA_OK ? *count : 0;
}

bool counter_agrees_with_hook(lua_State *lua)
{
    struct buffer chunk = {0};
    bool is_loaded = luaL_loadstring(lua, PROOF) == LUA_OK &&
                     counter_rewrite(lua, SIZE_MAX, &chunk) &&
                     luaL_loadbufferx(lua, chunk.data, chunk.size, "", "b") == LUA_OK;
    buffer_finish(&chunk);
    if (!is_loaded)
        return false;
    counter_set_hook(lua, count_one, 1);
    if (lua_gethook(lua) != count_one || vm_thread(lua)->lot != 1)
        return false;
    intptr_t charged = count_call(lua);
    lua_insert(lua, -2);
    lua_sethook(lua, count_one, LUA_MASKCOUNT, 1);
    return charged > 0 && count_call(lua) == charged && lua_rawequal(lua, -1, -2);
}

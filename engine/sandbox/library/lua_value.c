#include "engine/sandbox/library/lua_value.h"

#include "engine/sandbox/internal.h"

#include <math.h>

/* NOLINTBEGIN(misc-no-recursion): VALUE_MAX_DEPTH bounds it */

struct packing {
    lua_State *lua;
    struct buffer *out;
    size_t most;
    bool is_settled; /* it has had no float, and no key but those of a list */
};

static const char *pack(struct packing *packing, int depth);

static bool is_item(lua_State *lua, int key, lua_Integer items)
{
    return lua_isinteger(lua, key) &&
           (lua_Unsigned)lua_tointeger(lua, key) - 1 < (lua_Unsigned)items;
}

/* Its items are those from 1 up to the first gap, whatever Lua takes for its length. */
static lua_Integer count_items(lua_State *lua, size_t *pairs)
{
    lua_Integer items = 0;
    size_t entries = 0;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1), entries++)
        items += lua_isinteger(lua, -2) && lua_tointeger(lua, -2) == items + 1;
    for (bool goes_on = (size_t)items < entries; goes_on; lua_pop(lua, 1))
        items += goes_on = lua_rawgeti(lua, -1, items + 1) != LUA_TNIL;
    *pairs = entries - (size_t)items;
    return items;
}

static const char *pack_pair(struct packing *packing, int depth)
{
    lua_State *lua = packing->lua;
    if (lua_istable(lua, -2))
        return "has a table as a key";
    lua_pushvalue(lua, -2);
    const char *flaw = pack(packing, depth);
    lua_pop(lua, 1);
    return flaw ? flaw : pack(packing, depth);
}

/* After a flaw the stack is left as it is. */
static const char *pack_table(struct packing *packing, int depth)
{
    lua_State *lua = packing->lua;
    size_t pairs;
    if (depth == VALUE_MAX_DEPTH)
        return "holds itself, or is over 32 tables deep";
    lua_Integer items = count_items(lua, &pairs);
    value_put_table(packing->out, (size_t)items, pairs);
    const char *flaw;
    for (lua_Integer i = 1; i <= items; i++, lua_pop(lua, 1)) {
        lua_rawgeti(lua, -1, i);
        if ((flaw = pack(packing, depth + 1)))
            return flaw;
    }
    if (pairs == 0)
        return NULL;
    packing->is_settled = false;
    for (lua_pushnil(lua); lua_next(lua, -2); lua_pop(lua, 1))
        if (!is_item(lua, -2, items) && (flaw = pack_pair(packing, depth + 1)))
            return flaw;
    return NULL;
}

/* The value on top of the stack. */
static const char *pack(struct packing *packing, int depth)
{
    lua_State *lua = packing->lua;
    struct buffer *out = packing->out;
    size_t size;
    switch (lua_type(lua, -1)) {
    case LUA_TBOOLEAN:
        value_put_boolean(out, lua_toboolean(lua, -1));
        break;
    case LUA_TNUMBER:
        if (lua_isinteger(lua, -1)) {
            value_put_integer(out, lua_tointeger(lua, -1));
            break;
        }
        if (isnan(lua_tonumber(lua, -1)))
            return "holds a NaN";
        value_put_real(out, lua_tonumber(lua, -1));
        packing->is_settled = false;
        break;
    case LUA_TSTRING: {
        const char *text = lua_tolstring(lua, -1, &size);
        if (size > packing->most)
            return "is too large";
        value_put_text(out, text, size);
        break;
    }
    case LUA_TTABLE: {
        const char *flaw = pack_table(packing, depth);
        if (flaw)
            return flaw;
        break;
    }
    default:
        return lua_isfunction(lua, -1) ? "holds a function" : "holds what is no plain data";
    }
    return out->size > packing->most ? "is too large" : NULL;
}

/* The watchdog must not interrupt malloc, and the work is bounded by the state's memory. */
const char *lua_value_pack(lua_State *lua, int index, size_t most, bool settles, struct buffer *out)
{
    struct watch *watch = &sandbox_of(lua)->watch;
    int top = lua_gettop(lua);
    watch->is_in_helper = true;
    buffer_truncate(out, 0);
    lua_pushvalue(lua, index);
    struct packing packing = {lua, out, most, .is_settled = true};
    const char *flaw = pack(&packing, 0);
    lua_settop(lua, top);
    if (!flaw && settles && !packing.is_settled) {
        struct buffer raw = *out;
        struct wire in = wire_open(raw.data, raw.size);
        *out = (struct buffer){0};
        value_settle(&in, out);
        buffer_finish(&raw);
        flaw = out->size > most ? "is too large" : NULL;
    }
    watch->is_in_helper = false;
    return flaw;
}

void lua_value_push_with_room(lua_State *lua, struct wire *in, int room)
{
    struct value_head head = value_read_head(in);
    if (head.tag == VALUE_INTEGER)
        lua_pushinteger(lua, head.integer);
    else if (head.tag == VALUE_REAL)
        lua_pushnumber(lua, head.real);
    else if (head.tag == VALUE_TEXT)
        lua_pushlstring(lua, head.text, head.size);
    else if (head.tag == VALUE_TABLE)
        lua_createtable(lua, (int)head.items, (int)head.pairs + room);
    else
        lua_pushboolean(lua, head.tag == VALUE_TRUE);
    for (size_t i = 1; i <= head.items; i++) {
        lua_value_push_with_room(lua, in, 0);
        lua_rawseti(lua, -2, (lua_Integer)i);
    }
    for (size_t i = 0; i < head.pairs; i++) {
        lua_value_push_with_room(lua, in, 0);
        lua_value_push_with_room(lua, in, 0);
        lua_rawset(lua, -3);
    }
}

/* NOLINTEND(misc-no-recursion) */

#include "engine/sandbox/orders.h"

#include "engine/sandbox/inspector.h"
#include "engine/sandbox/meter.h"

enum { ENTRY_FUEL = 2 };

void orders_intern_words(struct sandbox *sandbox)
{
    const struct game *game = sandbox->seating.game;
    for (size_t i = 0; i < game->word_count; i++)
        sandbox->words[i] = lua_pushlstring(sandbox->lua, game->words[i], strlen(game->words[i]));
}

static void add_entry(lua_State *lua, int index, int type, struct orders *orders)
{
    const struct sandbox *sandbox = sandbox_of(lua);
    if (type == LUA_TNUMBER) {
        orders_add_number(orders, lua_tonumber(lua, index));
        return;
    }
    const char *text = type == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    for (size_t word = 0; text && word < sandbox->seating.game->word_count; word++) {
        if (sandbox->words[word] == text) {
            orders_add_word(orders, (int)word);
            return;
        }
    }
    /* nil and false are how a bot leaves something out. */
    if (sandbox->seating.inspects && lua_toboolean(lua, index))
        inspector_note_order(lua, index);
}

void orders_read(lua_State *lua, int index, struct orders *orders)
{
    orders->count = 0;
    int type = lua_type(lua, index);
    if (type != LUA_TTABLE) {
        add_entry(lua, index, type, orders);
        return;
    }
    lua_Unsigned length = lua_rawlen(lua, index);
    if (length > ORDERS_MAX)
        meter_charge(lua,
                     length < INT64_MAX / ENTRY_FUEL ? (int64_t)length * ENTRY_FUEL : INT64_MAX);
    for (lua_Unsigned i = 1; i <= length; i++) {
        add_entry(lua, -1, lua_rawgeti(lua, index, (lua_Integer)i), orders);
        lua_pop(lua, 1);
    }
}

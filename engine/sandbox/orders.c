#include "engine/sandbox/orders.h"

#include "engine/sandbox/meter.h"

#include <math.h>

enum { ENTRY_FUEL = 2 };

void orders_intern_words(struct sandbox *sandbox)
{
    const struct game *game = sandbox->seating.game;
    for (size_t i = 0; i < game->word_count; i++)
        sandbox->words[i] = lua_pushlstring(sandbox->lua, game->words[i], strlen(game->words[i]));
}

static void add_word(struct sandbox *sandbox, const char *text, struct orders *orders)
{
    int count = (int)sandbox->seating.game->word_count;
    int word = 0;
    while (word < count && sandbox->words[word] != text)
        word++;
    if (word == count)
        return;
    for (size_t i = 0; i < orders->count; i++)
        if (orders->items[i].word == word)
            return;
    orders->items[orders->count++].word = word;
}

static void add_entry(lua_State *lua, int index, int type, struct orders *orders)
{
    if (type == LUA_TSTRING)
        add_word(sandbox_of(lua), lua_tostring(lua, index), orders);
    else if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, index)))
        orders->items[orders->count++] = (struct order){ORDER_NUMBER, lua_tonumber(lua, index)};
}

/* Numbers are left out once they would crowd out a word. */
static bool has_room(lua_State *lua, int type, const struct orders *orders)
{
    size_t kept_for_words = type == LUA_TNUMBER ? sandbox_of(lua)->seating.game->word_count : 0;
    return orders->count + kept_for_words < ORDERS_MAX;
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
        type = lua_rawgeti(lua, index, (lua_Integer)i);
        if (has_room(lua, type, orders))
            add_entry(lua, -1, type, orders);
        lua_pop(lua, 1);
    }
}

#include "engine/sandbox/orders.h"

#include "engine/sandbox/inspector.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/vm/access.h"

enum { ENTRY_FUEL = 2 };

void orders_intern_words(struct sandbox *sandbox)
{
    const struct game *game = sandbox->seating.game;
    for (size_t i = 0; i < game->word_count; i++) {
        lua_pushlstring(sandbox->lua, game->words[i], strlen(game->words[i]));
        sandbox->words[i] = vm_at(sandbox->lua, -1)->as.string;
    }
}

static bool add_word(const struct sandbox *sandbox, const struct vm_value *value,
                     struct orders *orders)
{
    size_t count = value->tag == VM_SHORT_STRING ? sandbox->seating.game->word_count : 0;
    for (size_t word = 0; word < count; word++) {
        if (sandbox->words[word] == value->as.string) {
            orders_add_word(orders, (int)word);
            return true;
        }
    }
    return false;
}

static void add_entry(lua_State *lua, int index, int type, struct orders *orders)
{
    const struct seating *seating = &sandbox_of(lua)->seating;
    if (type == LUA_TSTRING && add_word(sandbox_of(lua), vm_at(lua, index), orders))
        return;
    if (type == LUA_TNUMBER &&
        orders_add_number(orders, lua_tonumber(lua, index), seating->game->max_numbers))
        return;
    if (!lua_toboolean(lua, index))
        return; /* nil and false are how a bot leaves something out */
    orders->has_ignored = true;
    if (seating->inspects)
        inspector_note_order(lua, index);
}

static void charge_for_entries(lua_State *lua, lua_Unsigned count)
{
    meter_charge(lua, count < INT64_MAX / ENTRY_FUEL ? (int64_t)count * ENTRY_FUEL : INT64_MAX);
}

/* The entries of the table on top of the stack, such as a point's {x, y}. */
static void add_inner_list(lua_State *lua, struct orders *orders)
{
    lua_Unsigned length = lua_rawlen(lua, -1);
    if (length == 0)
        add_entry(lua, -1, LUA_TTABLE, orders);
    charge_for_entries(lua, length);
    for (lua_Unsigned i = 1; i <= length; i++) {
        add_entry(lua, -1, lua_rawgeti(lua, -1, (lua_Integer)i), orders);
        lua_pop(lua, 1);
    }
}

void orders_read(lua_State *lua, int index, size_t free_entries, struct orders *orders)
{
    orders_clear(orders);
    int type = lua_type(lua, index);
    if (type != LUA_TTABLE) {
        add_entry(lua, index, type, orders);
        return;
    }
    struct vm_table *list = vm_at(lua, index)->as.table;
    lua_Unsigned length = vm_length(list);
    if (length > free_entries)
        charge_for_entries(lua, length);
    for (lua_Unsigned i = 1; i <= length; i++) {
        if (i <= list->item_limit && add_word(sandbox_of(lua), &list->items[i - 1], orders))
            continue;
        type = lua_rawgeti(lua, index, (lua_Integer)i);
        if (type == LUA_TTABLE && sandbox_of(lua)->seating.game->max_numbers > 1)
            add_inner_list(lua, orders);
        else
            add_entry(lua, -1, type, orders);
        lua_pop(lua, 1);
    }
}

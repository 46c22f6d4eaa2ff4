#include "engine/sandbox/vm/tolls.h"

#include "engine/base/maths.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/vm/layout.h"
#include "engine/sandbox/watchdog.h"

enum {
    NUMERAL_FUEL = 10,
    INTEGER_TEXT_FUEL = 6,
    FLOAT_TEXT_FUEL = 36,
    POWER_FUEL = 12,
    LINK_FUEL = 1,
    ORDER_FUEL = 1,

    HASHED_BYTES_PER_FUEL = 8,
    ORDERED_BYTES_PER_FUEL = 128,
    COMPARED_BYTES_PER_FUEL = 256,
    ARGUMENTS_PER_FUEL = 4,
    COLLISIONS_PER_FUEL = 2,
    EMPTY_SLOTS_PER_FUEL = 8,

    /* Up to these, the instruction's own fuel is enough. */
    FREE_HASHED_BYTES = 16,
    FREE_ARGUMENTS = 8,
    FREE_COLLISIONS = 8,
    FREE_EMPTY_SLOTS = 32,
};

/* The bot that is running pays, but not for a helper, which has a price of its own. */
static void charge(int64_t fuel)
{
    struct sandbox *sandbox = watchdog_watched();
    if (sandbox && !sandbox->watch.is_in_helper)
        meter_charge_anywhere(sandbox, fuel);
}

/* Nothing is running while the compiler reads the numerals in a bot's source, which are free. */
INTERCEPT(luaO_str2num, size_t, read_numeral, (const char *text, struct vm_value *number))
{
    struct sandbox *sandbox = watchdog_watched();
    lua_Debug frame;
    if (sandbox && lua_getstack(sandbox->lua, 0, &frame))
        charge(NUMERAL_FUEL + (int64_t)strlen(text));
    return read_numeral_stock(text, number);
}

INTERCEPT(luaO_tostring, void, write_numeral, (lua_State * lua, struct vm_value *number))
{
    charge(number->tag == VM_INTEGER ? INTEGER_TEXT_FUEL : FLOAT_TEXT_FUEL);
    vm_settle_nan(number);
    write_numeral_stock(lua, number);
}

/* Lua's ^ and Chipmunk2D call it. The C library's result depends on the processor. */
INTERCEPT(pow, double, raise_to_power, (double x, double y))
{
    charge(POWER_FUEL);
    return maths_pow(x, y);
}

/*
 * Some builds of Lua do % without this call, so a price here would make their matches differ.
 * It is made quick instead.
 */
INTERCEPT(fmod, double, take_remainder, (double x, double y))
{
    bool is_long = fabs(x) > fabs(y) * 0x1p53 && isfinite(x) && y != 0;
    return is_long ? maths_long_remainder(x, y) : take_remainder_stock(x, y);
}

INTERCEPT(luaS_eqlngstr, int, are_equal, (struct vm_string * a, struct vm_string *b))
{
    if (a != b && a->size == b->size)
        charge((int64_t)a->size / COMPARED_BYTES_PER_FUEL);
    return are_equal_stock(a, b);
}

/* Lua calls it for each stretch between NULs. koth sets no locale, so it is strcmp. */
INTERCEPT(strcoll, int, put_in_order, (const char *a, const char *b))
{
    charge(ORDER_FUEL + (int64_t)strlen(a) / ORDERED_BYTES_PER_FUEL);
    return strcmp(a, b);
}

/* A short string is hashed as it is made, and a long one when it is first used as a key. */
INTERCEPT(luaS_newlstr, struct vm_string *, make_string,
          (lua_State * lua, const char *text, size_t size))
{
    if (size > FREE_HASHED_BYTES && size <= VM_LONGEST_SHORT_STRING)
        charge((int64_t)size / HASHED_BYTES_PER_FUEL);
    return make_string_stock(lua, text, size);
}

INTERCEPT(luaS_hashlongstr, unsigned, hash_string, (struct vm_string * string))
{
    if (!string->is_hashed)
        charge((int64_t)string->size / HASHED_BYTES_PER_FUEL);
    return hash_string_stock(string);
}

INTERCEPT(luaT_getvarargs, void, copy_arguments,
          (lua_State * lua, struct vm_call *call, struct vm_value *to, int wanted))
{
    if (wanted == LUA_MULTRET && call->extra_arguments > FREE_ARGUMENTS)
        charge(call->extra_arguments / ARGUMENTS_PER_FUEL);
    copy_arguments_stock(lua, call, to, wanted);
}

/* An __index or __newindex that is a table with a metatable of its own is a link of a chain. */
INTERCEPT(luaT_gettm, const struct vm_value *, find_metamethod,
          (struct vm_table * metatable, int event, struct vm_string *name))
{
    const struct vm_value *found = find_metamethod_stock(metatable, event, name);
    if (found && found->tag == VM_TABLE && found->as.table->metatable)
        charge(LINK_FUEL);
    return found;
}

/* Lua takes a whole number modulo 2^n - 1, so keys such as x << 16 | y can fall in long chains. */
INTERCEPT(luaH_getint, const struct vm_value *, find_integer,
          (struct vm_table * table, lua_Integer key))
{
    size_t node_count = vm_node_count(table);
    if (node_count <= FREE_COLLISIONS || (lua_Unsigned)key - 1 < table->item_limit)
        return find_integer_stock(table, key);
    const struct vm_node *node = &table->nodes[(lua_Unsigned)key % (node_count - 1)];
    int collisions = 0;
    bool is_found;
    while (!(is_found = node->key_tag == VM_INTEGER && node->key.integer == key) && node->next) {
        node += node->next;
        collisions++;
    }
    if (collisions > FREE_COLLISIONS)
        charge(collisions / COLLISIONS_PER_FUEL);
    return is_found ? (const struct vm_value *)node : find_integer_stock(table, key);
}

INTERCEPT(luaH_get, const struct vm_value *, find_key,
          (struct vm_table * table, const struct vm_value *key))
{
    lua_Integer whole;
    const struct vm_node *node;
    if (key->tag == VM_SHORT_STRING && (node = vm_find_name(table, key->as.string)))
        return (const struct vm_value *)node;
    if (key->tag == VM_INTEGER)
        return find_integer(table, key->as.integer);
    if (key->tag == VM_FLOAT && lua_numbertointeger(key->as.number, &whole) &&
        (lua_Number)whole == key->as.number)
        return find_integer(table, whole);
    return find_key_stock(table, key);
}

/* Counts the items and then the nodes, from 1. A key that has been collected is at the end. */
static int64_t place_of(struct vm_table *table, int64_t item_count, const struct vm_value *key)
{
    if (key->tag == VM_INTEGER && key->as.integer > 0 && key->as.integer <= item_count)
        return key->as.integer;
    size_t node =
        ((uintptr_t)find_key(table, key) - (uintptr_t)table->nodes) / sizeof *table->nodes;
    return item_count + 1 + (int64_t)(node < vm_node_count(table) ? node : vm_node_count(table));
}

bool tolls_next(lua_State *lua)
{
    struct vm_table *table = vm_at(lua, 1)->as.table;
    int64_t item_count = vm_item_count(table);
    int64_t slot_count = item_count + (int64_t)vm_node_count(table);
    if (slot_count <= FREE_EMPTY_SLOTS)
        return lua_next(lua, 1);

    const struct vm_value *key = vm_at(lua, 2);
    int64_t from = lua_isnil(lua, 2) ? 0 : place_of(table, item_count, key);
    bool has_next = lua_next(lua, 1);
    int64_t to = has_next ? place_of(table, item_count, key) : slot_count;
    if (to - from > FREE_EMPTY_SLOTS)
        meter_charge(lua, (to - from) / EMPTY_SLOTS_PER_FUEL);
    return has_next;
}

/*
 * What koth uses of Lua 5.4 that lua.h does not show: the start of a few of its structures, and a
 * way to come between two of its files. A worker tries both as it starts.
 */
#pragma once

#include <lua.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

/*
 * Defines `name`, which gets the calls of `symbol` from every file but the one that it is in, and
 * declares `name`_stock, which is the real one. meson.build must ask the linker to wrap it.
 */
#define INTERCEPT(symbol, type, name, parameters)                                                  \
    type name##_stock parameters __asm__("__real_" #symbol);                                       \
    type name parameters __asm__("__wrap_" #symbol);                                               \
    __attribute__((used)) type name parameters

enum vm_tag {
    VM_NIL = 0,
    VM_FALSE = 1,
    VM_INTEGER = 3,
    VM_TRUE = 17,
    VM_FLOAT = 19,
    VM_ABSENT = 32,    /* what a search finds for a key that is not there */
    VM_COLLECTED = 64, /* a bit of the tags below, and of others */
    VM_SHORT_STRING = 68,
    VM_TABLE = 69,
};

enum { VM_LONGEST_SHORT_STRING = 40 };

/* The bits of `colour`. An object with none of them is gray. */
enum { VM_WHITE = 24, VM_BLACK = 32 };

union vm_payload {
    lua_Integer integer;
    lua_Number number;
    struct vm_string *string;
    struct vm_table *table;
};

/* Lua keeps other things in the padding, so write its members and never the whole. */
struct vm_value {
    union vm_payload as;
    uint8_t tag;
};

/* It starts as a value does. */
struct vm_node {
    union vm_payload as;
    uint8_t tag, key_tag;
    int next; /* the distance to the next of its chain, or 0 */
    union vm_payload key;
};

struct vm_string {
    void *unused;
    uint8_t tag, colour;
    uint8_t is_hashed; /* of a long one */
    uint8_t unused_too;
    unsigned hash;
    size_t size; /* of a long one */
    char text[];
};

struct vm_table {
    void *unused;
    uint8_t tag, colour, flags;
    uint8_t node_bits;
    unsigned item_limit; /* at most the number of items */
    struct vm_value *items;
    struct vm_node *nodes;
    struct vm_node *last_free;
    struct vm_table *metatable;
};

struct vm_call {
    struct vm_value *function;
    void *unused[3];
    const uint32_t *next_instruction;
    int unused_too;
    int extra_arguments;
};

struct vm_thread {
    void *unused[2];
    struct vm_value *top;
    void *unused_too;
    struct vm_call *call;
    struct vm_value *stack_end, *stack;
    void *unused_also[13];
    lua_Hook hook;
    int unused_again[4];
    int lot, left_in_lot;
};

unsigned vm_item_count(const struct vm_table *table) __asm__("luaH_realasize");

static inline size_t vm_node_count(const struct vm_table *table)
{
    return (size_t)1 << table->node_bits;
}

static inline struct vm_thread *vm_thread(lua_State *lua)
{
    return (struct vm_thread *)lua;
}

/* By an index of the stack, as lua.h takes one. It must hold a value. */
static inline struct vm_value *vm_at(lua_State *lua, int index)
{
    return (index < 0 ? vm_thread(lua)->top : vm_thread(lua)->call->function) + index;
}

/* The sign of a NaN depends on the processor, so each gets the same bits before it is shown. */
static inline void vm_settle_nan(struct vm_value *value)
{
    if (value->tag == VM_FLOAT && isnan(value->as.number))
        value->as.number = -NAN;
}

/* The node with this short string as its key, or NULL. Its value may be nil. */
static inline struct vm_node *vm_find_name(const struct vm_table *table,
                                           const struct vm_string *name)
{
    struct vm_node *node = &table->nodes[name->hash & (vm_node_count(table) - 1)];
    for (; node->key_tag != VM_SHORT_STRING || node->key.string != name; node += node->next)
        if (node->next == 0)
            return NULL;
    return node;
}

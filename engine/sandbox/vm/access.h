/*
 * Raw reads and writes for the hand-over of each decision, where lua.h's calls would make a light
 * bot's match a tenth longer. Each leaves Lua's state just as those calls would.
 */
#pragma once

#include "engine/sandbox/vm/layout.h"

struct vm_string *vm_intern(lua_State *lua, const char *text) __asm__("luaS_new");
void vm_add(lua_State *lua, struct vm_table *table, const struct vm_value *key,
            const struct vm_value *absent, const struct vm_value *value) __asm__("luaH_finishset");
lua_Unsigned vm_length(struct vm_table *table) __asm__("luaH_getn");
void vm_mark_again(lua_State *lua, struct vm_table *table) __asm__("luaC_barrierback_");

/* There must be room, as for lua_pushvalue. */
static inline void vm_push(lua_State *lua, struct vm_value value)
{
    struct vm_value *top = vm_thread(lua)->top++;
    top->as = value.as;
    top->tag = value.tag;
}

static inline struct vm_value vm_read(const struct vm_value *value)
{
    return (struct vm_value){value->as, value->tag};
}

static inline void vm_push_copy(lua_State *lua, int index)
{
    vm_push(lua, vm_read(vm_at(lua, index)));
}

/* Only the collector's next step could free what it gives. */
static inline struct vm_value vm_pop(lua_State *lua)
{
    return vm_read(--vm_thread(lua)->top);
}

/* lua_rawset, for a key that is a short string and names no metamethod. */
static inline void vm_set_name(lua_State *lua, struct vm_table *table, struct vm_string *name,
                               struct vm_value value)
{
    struct vm_node *node = &table->nodes[name->hash & (vm_node_count(table) - 1)];
    if (node->key_tag == VM_NIL && value.tag != VM_NIL && table->last_free) {
        node->key.string = name;
        node->key_tag = VM_SHORT_STRING;
    } else {
        node = vm_find_name(table, name);
    }
    if (node) {
        node->as = value.as;
        node->tag = value.tag;
    } else {
        vm_add(lua, table, &(struct vm_value){{.string = name}, VM_SHORT_STRING},
               &(struct vm_value){.tag = VM_ABSENT}, &value);
    }
    if (table->colour & VM_BLACK && (value.tag & VM_COLLECTED || name->colour & VM_WHITE))
        vm_mark_again(lua, table);
}

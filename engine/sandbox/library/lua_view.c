#include "engine/sandbox/library/lua_view.h"

#include "engine/base/memory.h"
#include "engine/sandbox/vm/access.h"

enum { MEMBER_FUEL = 3 };

static struct lua_view *enter(struct view *view)
{
    struct lua_view *builder = CONTAINER_OF(view, struct lua_view, view);
    builder->is_in_game = false;
    return builder;
}

static void leave(struct lua_view *builder)
{
    builder->is_in_game = builder->is_free;
}

/* The records of a list have the same few short keys, which this finds far sooner than Lua does. */
static struct vm_string *name_of(struct lua_view *builder, const char *key)
{
    size_t hash = key[0] ? (size_t)(key[0] + 2 * key[1]) : 0;
    struct vm_string **name = &builder->names[hash % COUNT_OF(builder->names)];
    for (size_t i = 0; *name && (*name)->text[i] == key[i]; i++)
        if (key[i] == '\0')
            return *name;
    REQUIRE(strlen(key) <= VM_LONGEST_SHORT_STRING);
    return *name = vm_intern(builder->lua, key);
}

/* Puts the value in the table that is being built, or else on top of the stack, and leaves. */
static inline void store(struct lua_view *builder, const char *key, struct vm_value value)
{
    lua_State *lua = builder->lua;
    if (builder->depth == 0) {
        vm_push(lua, value);
    } else if (builder->open[builder->depth - 1].next_index == 0) {
        builder->work += MEMBER_FUEL;
        if (value.tag != VM_NIL)
            vm_set_name(lua, vm_at(lua, -1)->as.table, name_of(builder, key), value);
    } else {
        builder->work += MEMBER_FUEL;
        vm_push(lua, value);
        lua_rawseti(lua, -2, builder->open[builder->depth - 1].next_index++);
    }
    leave(builder);
}

static void push_integer(struct view *view, int64_t value)
{
    store(enter(view), view->key, (struct vm_value){{.integer = value}, VM_INTEGER});
}

static void push_number(struct view *view, double value)
{
    store(enter(view), view->key, (struct vm_value){{.number = value}, VM_FLOAT});
}

static void push_boolean(struct view *view, bool value)
{
    store(enter(view), view->key, (struct vm_value){.tag = value ? VM_TRUE : VM_FALSE});
}

static void push_nothing(struct view *view)
{
    store(enter(view), view->key, (struct vm_value){.tag = VM_NIL});
}

static void push_text(struct view *view, const char *text, size_t size)
{
    struct lua_view *builder = enter(view);
    builder->work += 1 + (int64_t)size / 4;
    lua_pushlstring(builder->lua, text, size);
    store(builder, view->key, vm_pop(builder->lua));
}

static void open_table(struct view *view, bool is_list, size_t count)
{
    struct lua_view *builder = enter(view);
    REQUIRE(builder->depth < VIEW_MAX_DEPTH);
    if (builder->depth == 0) /* only the value that has a name keeps it from the collector */
        memset(builder->names, 0, sizeof builder->names);
    lua_createtable(builder->lua, is_list ? (int)count : 0, is_list ? 0 : (int)count);
    builder->open[builder->depth++] = (struct lua_container){is_list, view->key};
    leave(builder);
}

static void close_table(struct view *view)
{
    struct lua_view *builder = enter(view);
    builder->depth--;
    store(builder, builder->open[builder->depth].key, vm_pop(builder->lua));
}

void lua_view_init(struct lua_view *builder)
{
    *builder = (struct lua_view){0};
    builder->view = (struct view){
        .integer = push_integer,
        .number = push_number,
        .boolean = push_boolean,
        .text = push_text,
        .open = open_table,
        .close = close_table,
        .nothing = push_nothing,
    };
}

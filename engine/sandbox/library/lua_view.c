#include "engine/sandbox/library/lua_view.h"

#include "engine/base/memory.h"

enum { MEMBER_FUEL = 3 };

static struct lua_view *builder_of(struct view *view)
{
    return CONTAINER_OF(view, struct lua_view, view);
}

/* Moves the value on top of the stack into the table being built, if there is one. */
static void store(struct lua_view *builder, const char *key)
{
    if (builder->depth == 0)
        return;
    builder->work += MEMBER_FUEL;
    struct lua_container *container = &builder->open[builder->depth - 1];
    if (container->next_index > 0)
        lua_rawseti(builder->lua, -2, container->next_index++);
    else
        lua_setfield(builder->lua, -2, key); /* the table is new, so it has no metatable */
}

static void push_integer(struct view *view, int64_t value)
{
    lua_pushinteger(builder_of(view)->lua, value);
    store(builder_of(view), view->key);
}

static void push_number(struct view *view, double value)
{
    lua_pushnumber(builder_of(view)->lua, value);
    store(builder_of(view), view->key);
}

static void push_boolean(struct view *view, bool value)
{
    lua_pushboolean(builder_of(view)->lua, value);
    store(builder_of(view), view->key);
}

static void push_nothing(struct view *view)
{
    lua_pushnil(builder_of(view)->lua);
    store(builder_of(view), view->key);
}

static void push_text(struct view *view, const char *text, size_t size)
{
    builder_of(view)->work += 1 + (int64_t)size / 4;
    lua_pushlstring(builder_of(view)->lua, text, size);
    store(builder_of(view), view->key);
}

static void open_table(struct view *view, bool is_list, size_t count)
{
    struct lua_view *builder = builder_of(view);
    REQUIRE(builder->depth < VIEW_MAX_DEPTH);
    lua_createtable(builder->lua, is_list ? (int)count : 0, is_list ? 0 : (int)count);
    builder->open[builder->depth++] = (struct lua_container){is_list, view->key};
}

static void close_table(struct view *view)
{
    struct lua_view *builder = builder_of(view);
    builder->depth--;
    store(builder, builder->open[builder->depth].key);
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

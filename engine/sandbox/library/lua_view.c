#include "engine/sandbox/library/lua_view.h"

#include "engine/base/memory.h"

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

/* Moves the value on top of the stack into the table being built, if there is one, and leaves. */
static void store(struct lua_view *builder, const char *key)
{
    if (builder->depth > 0) {
        builder->work += MEMBER_FUEL;
        struct lua_container *container = &builder->open[builder->depth - 1];
        if (container->next_index > 0)
            lua_rawseti(builder->lua, -2, container->next_index++);
        else
            lua_setfield(builder->lua, -2, key); /* the table is new, so it has no metatable */
    }
    leave(builder);
}

static void push_integer(struct view *view, int64_t value)
{
    struct lua_view *builder = enter(view);
    lua_pushinteger(builder->lua, value);
    store(builder, view->key);
}

static void push_number(struct view *view, double value)
{
    struct lua_view *builder = enter(view);
    lua_pushnumber(builder->lua, value);
    store(builder, view->key);
}

static void push_boolean(struct view *view, bool value)
{
    struct lua_view *builder = enter(view);
    lua_pushboolean(builder->lua, value);
    store(builder, view->key);
}

static void push_nothing(struct view *view)
{
    struct lua_view *builder = enter(view);
    lua_pushnil(builder->lua);
    store(builder, view->key);
}

static void push_text(struct view *view, const char *text, size_t size)
{
    struct lua_view *builder = enter(view);
    builder->work += 1 + (int64_t)size / 4;
    lua_pushlstring(builder->lua, text, size);
    store(builder, view->key);
}

static void open_table(struct view *view, bool is_list, size_t count)
{
    struct lua_view *builder = enter(view);
    REQUIRE(builder->depth < VIEW_MAX_DEPTH);
    lua_createtable(builder->lua, is_list ? (int)count : 0, is_list ? 0 : (int)count);
    builder->open[builder->depth++] = (struct lua_container){is_list, view->key};
    leave(builder);
}

static void close_table(struct view *view)
{
    struct lua_view *builder = enter(view);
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

#include "engine/sandbox/library/info.h"

#include "engine/base/memory.h"
#include "engine/sandbox/inspector.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/vm/access.h"

static void push_field(struct sandbox *sandbox, lua_State *lua, size_t field)
{
    const struct seating *seating = &sandbox->seating;
    struct lua_view *builder = &sandbox->info.view;
    builder->lua = lua;
    builder->work = 0;
    builder->is_in_game = builder->is_free = true;
    seating->game->observe(seating->state, seating->seat, field, &builder->view);
    builder->is_in_game = builder->is_free = false;
    sandbox->watch.host_fuel += builder->work;
}

/*
 * __index: (gameInfo, key). The bot may have kept one that has been replaced since, which then
 * stands for the present one. Upvalue: each field's number, by name.
 */
static int build_field(lua_State *lua)
{
    struct sandbox *sandbox = sandbox_of(lua);
    struct info *info = &sandbox->info;
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        if (sandbox->seating.inspects)
            inspector_note_field(lua, 2);
        return 1;
    }
    size_t field = (size_t)lua_tointeger(lua, -1);
    struct vm_string *name = vm_at(lua, 2)->as.string;
    if ((info->refreshed | info->lent) >> field & 1) { /* none is worked out twice in a decision */
        vm_push(lua, (struct vm_value){{.table = info->table}, VM_TABLE});
        lua_pushvalue(lua, 2);
        lua_rawget(lua, -2);
        return 1;
    }
    int64_t balance = sandbox->meter.balance;
    push_field(sandbox, lua, field);
    *(lua_istable(lua, -1) ? &info->lent : &info->refreshed) |= 1ULL << field;
    vm_set_name(lua, info->table, name, vm_read(vm_at(lua, -1)));
    meter_waive_since(sandbox, balance);
    return 1;
}

int info_rawset(lua_State *lua)
{
    struct info *info = &sandbox_of(lua)->info;
    luaL_checktype(lua, 1, LUA_TTABLE);
    luaL_checkany(lua, 2);
    luaL_checkany(lua, 3);
    lua_settop(lua, 3);
    info->is_spoilt |= vm_at(lua, 1)->as.table == info->table;
    lua_rawset(lua, 1);
    return 1;
}

/* __pairs: walks a copy that has every field, and whatever the bot has added. */
static int list_fields(lua_State *lua)
{
    const struct game *game = sandbox_of(lua)->seating.game;
    lua_settop(lua, 1);
    library_push_next(lua);
    lua_createtable(lua, 0, (int)game->field_count); /* info, next, copy */
    for (size_t i = 0; i < game->field_count; i++) {
        lua_getfield(lua, 1, game->fields[i]);
        lua_setfield(lua, 3, game->fields[i]);
    }
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, 3);
    }
    return 2;
}

static void replace_info(struct sandbox *sandbox)
{
    lua_State *lua = sandbox->lua;
    lua_createtable(lua, 0, (int)sandbox->seating.game->field_count);
    sandbox->info.table = vm_at(lua, -1)->as.table;
    sandbox->info.is_spoilt = false;
    lua_pushvalue(lua, SLOT_INFO_META);
    lua_setmetatable(lua, -2);
    lua_replace(lua, SLOT_INFO);
}

static void push_metatable(lua_State *lua, const struct game *game)
{
    lua_createtable(lua, 0, 4);
    lua_createtable(lua, 0, (int)game->field_count); /* metatable, numbers */
    for (size_t i = 0; i < game->field_count; i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_setfield(lua, -2, game->fields[i]);
    }
    lua_pushcclosure(lua, build_field, 1);
    lua_setfield(lua, -2, "__index");
    lua_pushcfunction(lua, info_rawset);
    lua_setfield(lua, -2, "__newindex");
    lua_pushcfunction(lua, list_fields);
    lua_setfield(lua, -2, "__pairs");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
}

void info_create(struct sandbox *sandbox)
{
    lua_State *lua = sandbox->lua;
    const struct game *game = sandbox->seating.game;
    sandbox->info = (struct info){0};
    lua_view_init(&sandbox->info.view);
    lua_settop(lua, SLOT_INFO);
    push_metatable(lua, game);
    replace_info(sandbox);
    for (size_t i = 0; i < game->field_count; i++) {
        REQUIRE(strlen(game->fields[i]) <= VM_LONGEST_SHORT_STRING);
        lua_pushlstring(lua, game->fields[i], strlen(game->fields[i]));
    }
}

static void set_field(struct sandbox *sandbox, int field, struct vm_value value)
{
    struct vm_string *name = vm_at(sandbox->lua, SLOT_FIRST_NAME + field)->as.string;
    vm_set_name(sandbox->lua, sandbox->info.table, name, value);
}

void info_refresh(struct sandbox *sandbox)
{
    struct info *info = &sandbox->info;
    int64_t balance = sandbox->meter.balance;
    uint64_t stale = info->lent | (info->is_spoilt ? info->refreshed : 0);
    for (; stale; stale &= stale - 1)
        set_field(sandbox, __builtin_ctzll(stale), (struct vm_value){.tag = VM_NIL});
    info->lent = 0;
    if (info->is_spoilt)
        replace_info(sandbox);
    for (uint64_t left = info->refreshed; left; left &= left - 1) {
        push_field(sandbox, sandbox->lua, (size_t)__builtin_ctzll(left));
        set_field(sandbox, __builtin_ctzll(left), vm_pop(sandbox->lua));
    }
    meter_waive_since(sandbox, balance);
}

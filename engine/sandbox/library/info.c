#include "engine/sandbox/library/info.h"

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

/* __index of the values: (values, key). Upvalue: each field's number, by name. */
static int build_field(lua_State *lua)
{
    struct sandbox *sandbox = sandbox_of(lua);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL) {
        if (sandbox->seating.inspects)
            inspector_note_field(lua, 2);
        return 1;
    }
    size_t field = (size_t)lua_tointeger(lua, -1);
    if (sandbox->info.refreshed >> field & 1)
        return 0; /* it is nil just now. No field is worked out twice in a decision */
    int64_t balance = sandbox->meter.balance;
    push_field(sandbox, lua, field);
    *(lua_istable(lua, -1) ? &sandbox->info.lent : &sandbox->info.refreshed) |= 1ULL << field;
    lua_pushvalue(lua, 2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, 1);
    meter_waive_since(sandbox, balance);
    return 1;
}

/* __pairs: walks a copy that has every field, and whatever the bot has added. Upvalue: values. */
static int list_fields(lua_State *lua)
{
    const struct game *game = sandbox_of(lua)->seating.game;
    lua_settop(lua, 1);
    library_push_next(lua);
    lua_createtable(lua, 0, (int)game->field_count); /* info, next, copy */
    for (size_t i = 0; i < game->field_count; i++) {
        lua_getfield(lua, lua_upvalueindex(1), game->fields[i]);
        lua_setfield(lua, 3, game->fields[i]);
    }
    for (lua_pushnil(lua); lua_next(lua, 1);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, 3);
    }
    return 2;
}

static void replace_info(lua_State *lua)
{
    lua_newtable(lua);
    lua_pushvalue(lua, SLOT_INFO_META);
    lua_setmetatable(lua, -2);
    lua_replace(lua, SLOT_INFO);
}

static void make_values_lazy(lua_State *lua, const struct game *game)
{
    lua_createtable(lua, 0, 1);
    lua_createtable(lua, 0, (int)game->field_count); /* metatable, numbers */
    for (size_t i = 0; i < game->field_count; i++) {
        lua_pushinteger(lua, (lua_Integer)i);
        lua_setfield(lua, -2, game->fields[i]);
    }
    lua_pushcclosure(lua, build_field, 1);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, SLOT_INFO_VALUES);
}

void info_create(struct sandbox *sandbox)
{
    lua_State *lua = sandbox->lua;
    const struct game *game = sandbox->seating.game;
    sandbox->info = (struct info){0};
    lua_view_init(&sandbox->info.view);

    lua_settop(lua, SLOT_INFO);
    lua_createtable(lua, 0, 3);
    lua_createtable(lua, 0, (int)game->field_count);
    sandbox->info.values = vm_at(lua, SLOT_INFO_VALUES)->as.table;
    make_values_lazy(lua, game);
    lua_pushvalue(lua, SLOT_INFO_VALUES);
    lua_setfield(lua, SLOT_INFO_META, "__index");
    lua_pushvalue(lua, SLOT_INFO_VALUES);
    lua_pushcclosure(lua, list_fields, 1);
    lua_setfield(lua, SLOT_INFO_META, "__pairs");
    lua_pushboolean(lua, false);
    lua_setfield(lua, SLOT_INFO_META, "__metatable");
    replace_info(lua);

    for (size_t i = 0; i < game->field_count; i++)
        lua_pushlstring(lua, game->fields[i], strlen(game->fields[i]));
}

void info_refresh(struct sandbox *sandbox)
{
    lua_State *lua = sandbox->lua;
    struct info *info = &sandbox->info;
    int64_t balance = sandbox->meter.balance;

    if (!vm_is_untouched(vm_at(lua, SLOT_INFO)->as.table))
        replace_info(lua);
    for (uint64_t left = info->refreshed | info->lent; left; left &= left - 1) {
        int field = __builtin_ctzll(left);
        struct vm_value value = {.tag = VM_NIL};
        if (!(info->lent >> field & 1)) {
            push_field(sandbox, lua, (size_t)field);
            value = vm_pop(lua);
        }
        vm_set_name(lua, info->values, vm_at(lua, SLOT_FIRST_NAME + field)->as.string, value);
    }
    info->lent = 0;
    meter_waive_since(sandbox, balance);
}

#include "engine/sandbox/library/simulation.h"

#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/orders.h"

/* Every function here has these upvalues. Members are methods, and fields' numbers, by name. */
#define METATABLE lua_upvalueindex(1)
#define MEMBERS lua_upvalueindex(2)

enum { READ_FUEL = 3, CALL_FUEL = 8, ORDERS_IN_CALL_FUEL = 4, COPIED_BYTES_PER_FUEL = 128 };

static const struct seating *seating_of(lua_State *lua)
{
    return &sandbox_of(lua)->seating;
}

static void *check_simulation(lua_State *lua, int index)
{
    void *state = lua_touserdata(lua, index);
    if (!state || !lua_getmetatable(lua, index) || !lua_rawequal(lua, -1, METATABLE))
        luaL_typeerror(lua, index, "simulation");
    lua_pop(lua, 1);
    return state;
}

/* The source of a copy is the simulation at `index` or, if there is none there, the match. */
static struct copy_cost measure_source(lua_State *lua, int index)
{
    const struct seating *seating = seating_of(lua);
    if (lua_isuserdata(lua, index))
        return (struct copy_cost){.size = lua_rawlen(lua, index)};
    return seating->game->forward_model->measure(seating->state, seating->seat);
}

static void copy_source(lua_State *lua, int index, struct copy_cost cost, void *copy)
{
    const struct seating *seating = seating_of(lua);
    meter_charge(lua, CALL_FUEL + (int64_t)(cost.size / COPIED_BYTES_PER_FUEL) + cost.fuel);
    if (lua_isnil(lua, index)) {
        memset(copy, 0, cost.size);
        seating->game->forward_model->copy(copy, seating->state, seating->seat,
                                           &sandbox_of(lua)->stream);
    } else {
        memmove(copy, check_simulation(lua, index), cost.size);
    }
}

/* simulate(), and simulation:copy() */
static int create(lua_State *lua)
{
    lua_settop(lua, 1);
    if (!lua_isnil(lua, 1) && !lua_isuserdata(lua, 1)) {
        lua_pushnil(lua); /* simulate(gameInfo) is a natural slip, and means the same */
        lua_replace(lua, 1);
    }
    struct copy_cost cost = measure_source(lua, 1);
    copy_source(lua, 1, cost, lua_newuserdatauv(lua, cost.size, 0));
    lua_pushvalue(lua, METATABLE);
    lua_setmetatable(lua, -2);
    return 1;
}

/* simulation:reset([other]) */
static int reset(lua_State *lua)
{
    lua_settop(lua, 2);
    void *copy = check_simulation(lua, 1);
    struct copy_cost cost = measure_source(lua, 2);
    if (cost.size > lua_rawlen(lua, 1))
        return luaL_error(lua, "the game has outgrown this simulation: make a new one");
    copy_source(lua, 2, cost, copy);
    lua_settop(lua, 1);
    return 1;
}

/* simulation:step(mine, [theirs], [count]). Its draws are from the bot's stream, not the game's. */
static int step(lua_State *lua)
{
    struct sandbox *sandbox = sandbox_of(lua);
    const struct game *game = sandbox->seating.game;
    void *state = check_simulation(lua, 1);
    lua_Integer count = luaL_optinteger(lua, 2 + game->seats, 1);
    struct action actions[GAME_MAX_BUILT_IN_SEATS];
    for (int side = 0; side < game->seats; side++) {
        struct orders orders;
        orders_read(lua, 2 + side, ORDERS_IN_CALL_FUEL, &orders);
        game_encode(game, &orders, &actions[(sandbox->seating.seat + side) % game->seats]);
    }
    meter_charge(lua, (int64_t)CALL_FUEL * game->seats);
    for (; count > 0 && !game->is_over(state); count--) {
        meter_charge(lua, game->forward_model->step_fuel(state));
        game->step(state, actions, &sandbox->stream);
    }
    lua_settop(lua, 1);
    return 1;
}

static int is_over(lua_State *lua)
{
    lua_pushboolean(lua, seating_of(lua)->game->is_over(check_simulation(lua, 1)));
    return 1;
}

static void push_field(lua_State *lua, const void *state, size_t field)
{
    struct sandbox *sandbox = sandbox_of(lua);
    struct lua_view *builder = &sandbox->info.view;
    builder->lua = lua;
    builder->work = 0;
    sandbox->seating.game->observe(state, sandbox->seating.seat, field, &builder->view);
    meter_charge(lua, READ_FUEL + builder->work);
}

/* The metatable is protected, so Lua alone calls this and the next, and only on a simulation. */
static int get_member(lua_State *lua)
{
    if (lua_rawget(lua, MEMBERS) == LUA_TNUMBER)
        push_field(lua, lua_touserdata(lua, 1), (size_t)lua_tointeger(lua, -1));
    return 1;
}

static int list_fields(lua_State *lua)
{
    const struct game *game = seating_of(lua)->game;
    library_push_next(lua);
    lua_createtable(lua, 0, (int)game->field_count);
    for (size_t field = 0; field < game->field_count; field++) {
        push_field(lua, lua_touserdata(lua, 1), field);
        lua_setfield(lua, -2, game->fields[field]);
    }
    return 2;
}

/* Adds functions to the table at `index`. The stack ends with the metatable and the members. */
static void add_functions(lua_State *lua, int index, const luaL_Reg *functions)
{
    lua_pushvalue(lua, index);
    lua_pushvalue(lua, -3);
    lua_pushvalue(lua, -3);
    luaL_setfuncs(lua, functions, 2);
    lua_pop(lua, 1);
}

void simulation_install(lua_State *lua)
{
    static const luaL_Reg globals[] = {{"simulate", create}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__index", get_member}, {"__pairs", list_fields}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"copy", create}, {"reset", reset}, {"step", step}, {"isOver", is_over}, {NULL, NULL},
    };
    const struct game *game = seating_of(lua)->game;
    lua_pushglobaltable(lua);
    lua_createtable(lua, 0, 4);
    lua_pushliteral(lua, "simulation");
    lua_setfield(lua, -2, "__name");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_createtable(lua, 0, (int)game->field_count + 4); /* globals, metatable, members */
    for (size_t field = 0; field < game->field_count; field++) {
        lua_pushinteger(lua, (lua_Integer)field);
        lua_setfield(lua, -2, game->fields[field]);
    }
    add_functions(lua, -3, globals);
    add_functions(lua, -2, metamethods);
    add_functions(lua, -1, methods);
    lua_pop(lua, 3);
}

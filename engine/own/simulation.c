#include "engine/own/simulation.h"

#include "engine/own/bridge.h"
#include "engine/own/host.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/library/lua_value.h"
#include "engine/sandbox/loader.h"
#include "engine/sandbox/meter.h"

/* NOLINTBEGIN(misc-no-recursion): each recursion counts its depth */

/* Every function here has these. */
#define METATABLE lua_upvalueindex(1)
#define METHODS lua_upvalueindex(2)
#define SHARED lua_upvalueindex(3) /* the game's globals, and once it is loaded its table */

enum { GLOBALS = 1, GAME };

/* A simulation is a userdata with these values. The view is nil until it is asked for. */
enum { STATE = 1, VIEW, VALUES = VIEW };

enum { CALL_FUEL = 10, ENTRY_FUEL = 4, DEEPEST_STATE = 200 };

static const struct seating *seating_of(lua_State *lua)
{
    return &sandbox_of(lua)->seating;
}

static void load_game(lua_State *lua)
{
    const struct script *script = seating_of(lua)->game->script;
    loader_compile(sandbox_of(lua), lua, buffer_text(&script->source.text),
                   script->source.text.size, script->chunk_name);
    if (!meter_count_more_instructions(lua))
        luaL_error(lua, "the game is too large to simulate");
    lua_rawgeti(lua, SHARED, GLOBALS);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, SHARED, GAME);
}

/* Calls one of the game's functions with the arguments that are on the stack. */
static void call_game(lua_State *lua, enum host_slot function, int arguments, int results)
{
    meter_charge(lua, CALL_FUEL);
    if (lua_rawgeti(lua, SHARED, GAME) == LUA_TNIL) {
        lua_pop(lua, 1);
        load_game(lua);
    }
    lua_getfield(lua, -1, host_names[function]);
    lua_remove(lua, -2);
    lua_insert(lua, -1 - arguments);
    lua_call(lua, arguments, results);
}

/* Replaces the value on top. `seen` has each table's copy, so what was shared stays shared. */
static void copy_deeply(lua_State *lua, int seen, int depth)
{
    if (!lua_istable(lua, -1))
        return;
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, seen) == LUA_TNIL) {
        if (depth == DEEPEST_STATE)
            luaL_error(lua, "the state is too deep to copy");
        luaL_checkstack(lua, 8, NULL);
        lua_pop(lua, 1);
        lua_Unsigned length = lua_rawlen(lua, -1);
        lua_createtable(lua, length < INT16_MAX ? (int)length : 0, 0); /* original, copy */
        lua_pushvalue(lua, -2);
        lua_pushvalue(lua, -2);
        lua_rawset(lua, seen);
        for (lua_pushnil(lua); lua_next(lua, -3);) { /* original, copy, key, value */
            meter_tally(lua, ENTRY_FUEL);
            copy_deeply(lua, seen, depth + 1);
            lua_pushvalue(lua, -2);
            copy_deeply(lua, seen, depth + 1);
            lua_insert(lua, -2);
            lua_rawset(lua, -4);
        }
        if (lua_getmetatable(lua, -2))
            lua_setmetatable(lua, -2);
        meter_charge(lua, CALL_FUEL);
    }
    lua_remove(lua, -2);
}

static void copy_top(lua_State *lua)
{
    if (!lua_istable(lua, -1))
        return;
    lua_createtable(lua, 0, 8);
    lua_insert(lua, -2);
    copy_deeply(lua, lua_gettop(lua) - 1, 0);
    lua_remove(lua, -2);
}

static void check_simulation(lua_State *lua, int argument)
{
    bool is_ours = lua_type(lua, argument) == LUA_TUSERDATA && lua_getmetatable(lua, argument) &&
                   lua_rawequal(lua, -1, METATABLE);
    luaL_argexpected(lua, is_ours, argument, "simulation");
    lua_pop(lua, 1);
}

/* A copy of that simulation's state; or for no argument, one that is imagined from gameInfo. */
static void push_new_state(lua_State *lua, int argument)
{
    if (!lua_isnil(lua, argument)) {
        check_simulation(lua, argument);
        lua_getiuservalue(lua, argument, STATE);
        copy_top(lua);
        return;
    }
    const struct host *host = seating_of(lua)->state;
    luaL_checkstack(lua, LUA_VALUE_STACK, NULL);
    meter_charge(lua, (int64_t)host->seats[seating_of(lua)->seat].view.size);
    if (sandbox_of(lua)->meter.allowance == 0 || !bridge_push_info(lua))
        luaL_error(lua, "there is nothing to simulate until getActions is called");
    lua_pushinteger(lua, seating_of(lua)->seat + 1);
    call_game(lua, HOST_IMAGINE, 2, 1);
}

/* simulate(), and simulation:copy() */
static int create(lua_State *lua)
{
    lua_settop(lua, 1);
    lua_newuserdatauv(lua, 0, VALUES);
    push_new_state(lua, 1);
    lua_setiuservalue(lua, 2, STATE);
    lua_pushvalue(lua, METATABLE);
    lua_setmetatable(lua, 2);
    return 1;
}

static int forget_view(lua_State *lua)
{
    lua_settop(lua, 1);
    lua_pushnil(lua);
    lua_setiuservalue(lua, 1, VIEW);
    return 1;
}

/* simulation:reset([other]) */
static int reset(lua_State *lua)
{
    check_simulation(lua, 1);
    lua_settop(lua, 2);
    push_new_state(lua, 2);
    lua_setiuservalue(lua, 1, STATE);
    return forget_view(lua);
}

/* Of the simulation that is the first argument. */
static void ask(lua_State *lua, enum host_slot function, lua_Integer seat, int results)
{
    lua_getiuservalue(lua, 1, STATE);
    if (seat)
        lua_pushinteger(lua, seat);
    call_game(lua, function, seat ? 2 : 1, results);
}

static void push_moves(lua_State *lua, lua_Integer seat)
{
    ask(lua, HOST_VIEW, seat, 1);
    lua_pushinteger(lua, seat);
    call_game(lua, HOST_MOVES, 2, 1);
    luaL_checktype(lua, -1, LUA_TTABLE);
}

static bool holds_the_same(lua_State *lua, int a, int b, int depth);

/* Whether each entry of `a` is in `b`. With a `depth` of 0, whether each key is. */
static bool is_within(lua_State *lua, int a, int b, int depth)
{
    int top = lua_gettop(lua);
    bool is_so = true;
    luaL_checkstack(lua, 4, NULL);
    for (lua_pushnil(lua); is_so && lua_next(lua, a); lua_pop(lua, 2)) {
        meter_charge(lua, ENTRY_FUEL);
        lua_pushvalue(lua, -2);
        is_so = lua_rawget(lua, b) != LUA_TNIL &&
                (depth == 0 || holds_the_same(lua, top + 2, top + 3, depth));
    }
    lua_settop(lua, top);
    return is_so;
}

static bool holds_the_same(lua_State *lua, int a, int b, int depth)
{
    return lua_rawequal(lua, a, b) ||
           (lua_istable(lua, a) && lua_istable(lua, b) && depth < VALUE_MAX_DEPTH &&
            is_within(lua, a, b, depth + 1) && is_within(lua, b, a, 0));
}

static bool is_listed(lua_State *lua, int list, int action)
{
    bool is_found = false;
    for (lua_Integer i = 1; !is_found && lua_rawgeti(lua, list, i) != LUA_TNIL; i++) {
        meter_tally(lua, ENTRY_FUEL);
        is_found = holds_the_same(lua, action, lua_gettop(lua), 0);
        lua_pop(lua, 1);
    }
    lua_settop(lua, lua_gettop(lua) - !is_found);
    return is_found;
}

/* Replaces the action on top with what `step` would be given in a real match. */
static void accept_action(lua_State *lua, lua_Integer seat)
{
    int action = lua_gettop(lua);
    if (seating_of(lua)->game->script->has_moves && !lua_isnil(lua, action)) {
        push_moves(lua, seat);
        if (!is_listed(lua, action + 1, action)) {
            bool is_wrapped = lua_istable(lua, action) && lua_rawlen(lua, action) == 1 &&
                              lua_rawgeti(lua, action, 1) && is_listed(lua, action + 1, action + 2);
            if (!is_wrapped)
                lua_pushnil(lua);
            lua_replace(lua, action);
        }
        lua_settop(lua, action);
    }
    copy_top(lua);
}

/* simulation:step(actions) */
static int step(lua_State *lua)
{
    enum { GIVEN = 2, ACTING, ACCEPTED };
    check_simulation(lua, 1);
    lua_settop(lua, GIVEN);
    luaL_argexpected(lua, lua_istable(lua, GIVEN) || lua_isnil(lua, GIVEN), GIVEN, "table by seat");
    ask(lua, HOST_TURN, 0, 1);
    if (!lua_istable(lua, ACTING))
        return forget_view(lua);
    lua_createtable(lua, seating_of(lua)->game->seats, 0);
    for (lua_Integer i = 1; lua_istable(lua, GIVEN) && lua_rawgeti(lua, ACTING, i); i++) {
        lua_Integer seat = lua_tointeger(lua, -1);
        meter_charge(lua, ENTRY_FUEL);
        lua_rawgeti(lua, GIVEN, seat);
        accept_action(lua, seat);
        lua_rawseti(lua, ACCEPTED, seat);
        lua_settop(lua, ACCEPTED);
    }
    lua_getiuservalue(lua, 1, STATE);
    lua_pushvalue(lua, ACCEPTED);
    call_game(lua, HOST_STEP, 2, 0);
    return forget_view(lua);
}

static int turn(lua_State *lua)
{
    check_simulation(lua, 1);
    ask(lua, HOST_TURN, 0, 1);
    return 1;
}

static int is_over(lua_State *lua)
{
    turn(lua);
    lua_pushboolean(lua, !lua_toboolean(lua, -1));
    return 1;
}

/* The second argument, or else the bot's own. */
static lua_Integer check_seat(lua_State *lua)
{
    check_simulation(lua, 1);
    lua_Integer seat = luaL_optinteger(lua, 2, seating_of(lua)->seat + 1);
    luaL_argcheck(lua, seat >= 1 && seat <= seating_of(lua)->game->seats, 2,
                  "there is no such seat");
    lua_settop(lua, 1);
    return seat;
}

static int moves(lua_State *lua)
{
    lua_Integer seat = check_seat(lua);
    if (!seating_of(lua)->game->script->has_moves)
        return luaL_error(lua, "this game does not list its moves");
    push_moves(lua, seat);
    return 1;
}

static int score(lua_State *lua)
{
    ask(lua, HOST_SCORE, check_seat(lua), LUA_MULTRET);
    return lua_gettop(lua) - 1;
}

static void push_view(lua_State *lua)
{
    if (lua_getiuservalue(lua, 1, VIEW) != LUA_TNIL)
        return;
    ask(lua, HOST_VIEW, seating_of(lua)->seat + 1, 1);
    luaL_checktype(lua, -1, LUA_TTABLE);
    lua_pushvalue(lua, -1);
    lua_setiuservalue(lua, 1, VIEW);
}

/* The metatable is protected, so Lua alone calls this and the next, and only on a simulation. */
static int get_member(lua_State *lua)
{
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, METHODS) == LUA_TNIL) {
        push_view(lua);
        lua_pushvalue(lua, 2);
        lua_rawget(lua, -2);
    }
    return 1;
}

static int list_fields(lua_State *lua)
{
    push_view(lua);
    library_push_next(lua);
    lua_insert(lua, -2);
    return 2;
}

static int reject_nothing(lua_State *lua)
{
    return 0;
}

/* They are taken before the bot's file has run, so that neither's globals disturb the other. */
static void push_games_globals(lua_State *lua)
{
    lua_createtable(lua, 0, 64);
    lua_pushglobaltable(lua);
    for (lua_pushnil(lua); lua_next(lua, -2);) { /* copy, globals, key, value */
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -5);
    }
    lua_pop(lua, 1);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -2, "_G");
    lua_pushnil(lua);
    lua_pushcclosure(lua, reject_nothing, 1);
    lua_setfield(lua, -2, "reject");
}

/* Adds functions to the table at `index`. The stack ends with their three upvalues. */
static void add_functions(lua_State *lua, int index, const luaL_Reg *functions)
{
    lua_pushvalue(lua, index);
    for (int i = 0; i < 3; i++)
        lua_pushvalue(lua, -4);
    luaL_setfuncs(lua, functions, 3);
    lua_pop(lua, 1);
}

void simulation_of_script_install(lua_State *lua)
{
    static const luaL_Reg globals[] = {{"simulate", create}, {NULL, NULL}};
    static const luaL_Reg metamethods[] = {
        {"__index", get_member}, {"__pairs", list_fields}, {NULL, NULL}};
    static const luaL_Reg methods[] = {
        {"copy", create}, {"reset", reset}, {"step", step},   {"isOver", is_over},
        {"turn", turn},   {"moves", moves}, {"score", score}, {NULL, NULL},
    };
    lua_pushglobaltable(lua);
    lua_createtable(lua, 0, 4);
    lua_pushliteral(lua, "simulation");
    lua_setfield(lua, -2, "__name");
    lua_pushboolean(lua, false);
    lua_setfield(lua, -2, "__metatable");
    lua_createtable(lua, 0, 8);
    lua_createtable(lua, 2, 0); /* globals, metatable, methods, shared */
    push_games_globals(lua);
    lua_rawseti(lua, -2, GLOBALS);
    add_functions(lua, -4, globals);
    add_functions(lua, -3, metamethods);
    add_functions(lua, -2, methods);
    lua_pop(lua, 4);
}

/* NOLINTEND(misc-no-recursion) */

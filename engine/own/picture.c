#include "engine/own/picture.h"

#include "engine/base/memory.h"
#include "engine/game/json_view.h"
#include "engine/own/host.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/library/lua_value.h"
#include "engine/sandbox/meter.h"

#include <math.h>

#define COLOUR_LETTERS "#0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

enum {
    SHAPES = HOST_SLOTS + 1, /* the list that `g` fills, where it is on the stack */
    SHAPE_FUEL = 20,
    LONGEST_COLOUR = 24,
    FIRST_NAME_MARK = 0xe000, /* a character for private use, which the viewer replaces */
};

/* All are light, and from the ninth on each is the furthest in CIELAB from those before it. */
const char *const picture_colours[GAME_MAX_SEATS] = {
    "#ffc933", "#3fc5f0", "#ff6b6b", "#5fd068", "#c38bff", "#ff9440", "#f2f2f2", "#ff8ad0",
    "#ff11ff", "#11ff11", "#999955", "#bbee11", "#11ffee", "#9988aa", "#1199ff", "#559988",
    "#ffbb99", "#ff22bb", "#ddee77", "#bbeebb", "#ff5511", "#ffccff", "#cc7788", "#779911",
    "#ff4488", "#11ff77", "#55cc11", "#aa9988", "#11bb88", "#aa8811", "#99eeee", "#ee66ff",
    "#eedd99", "#99bbff", "#11ffbb", "#ffee11", "#cc7755", "#bbbb11", "#99bbcc", "#aaff66",
    "#8888dd", "#99cc77", "#bb77bb", "#ffbb66", "#ddaabb", "#99ffaa", "#ccbb55", "#11cccc",
    "#eeaaff", "#88ff22", "#1199dd", "#ff7799", "#99cc33", "#2299aa", "#dd66cc", "#77aa77",
    "#ccccaa", "#6688ff", "#44aa22", "#bb8844", "#ff6644", "#dd9911", "#669944", "#ddddff",
};

/* Each shape becomes a list of its kind, and then of its arguments with false for a nil. */
static const struct shape {
    const char *name;
    /* A number, Points, a Text, and the optional colour, action, size and alignment. */
    const char *arguments;
} shapes[] = {
    {"rect", "NNNNca"}, {"circle", "NNNca"}, {"polygon", "Pca"},
    {"line", "NNNNcs"}, {"text", "NNTcsl"},
};

static void push_number(lua_State *lua, int index, int argument)
{
    int is_number;
    double number = lua_tonumberx(lua, index, &is_number);
    luaL_argcheck(lua, is_number && isfinite(number), argument, "expected a finite number");
    lua_pushnumber(lua, round(fmax(-1e9, fmin(number, 1e9)) * 1e4) / 1e4);
}

/* As x, y, x, y... whether they were given so, as {x, y} or as {x = x, y = y}. */
static void push_points(lua_State *lua, int argument)
{
    luaL_checktype(lua, argument, LUA_TTABLE);
    lua_newtable(lua);
    int list = lua_gettop(lua);
    lua_Integer count = 0;
    for (lua_Integer i = 1; lua_rawgeti(lua, argument, i) != LUA_TNIL; i++, lua_settop(lua, list)) {
        bool is_pair = lua_istable(lua, -1);
        meter_charge(lua, SHAPE_FUEL);
        for (int axis = 0; axis <= is_pair; axis++) {
            if (is_pair && lua_rawgeti(lua, list + 1, axis + 1) == LUA_TNIL)
                lua_getfield(lua, list + 1, axis ? "y" : "x");
            push_number(lua, -1, argument);
            lua_rawseti(lua, list, ++count);
        }
    }
    lua_settop(lua, list);
    luaL_argcheck(lua, count % 2 == 0, argument, "expected points, each with an x and a y");
}

static void push_colour(lua_State *lua, int argument)
{
    size_t size;
    const char *colour = luaL_checklstring(lua, argument, &size);
    luaL_argcheck(lua, size > 0 && size < LONGEST_COLOUR && strspn(colour, COLOUR_LETTERS) == size,
                  argument, "expected a colour such as \"red\" or \"#ff8800\"");
    lua_pushvalue(lua, argument);
}

/* In a list of its own, since false is an action too. */
static void push_action(lua_State *lua, int argument)
{
    struct buffer *packed = &host_of(lua)->scratch;
    const char *flaw = lua_value_pack(lua, argument, ORDERS_MAX_VALUE, true, packed);
    if (flaw)
        luaL_error(lua, "the shape's action %s", flaw);
    meter_charge(lua, (int64_t)packed->size);
    lua_createtable(lua, 1, 0);
    lua_value_push_buffer(lua, packed);
    lua_rawseti(lua, -2, 1);
}

static void push_argument(lua_State *lua, char kind, int argument)
{
    static const char *const alignments[] = {"left", "centre", "right", "center", NULL};
    if (kind >= 'a' && lua_isnil(lua, argument))
        lua_pushboolean(lua, false);
    else if (kind == 'N' || kind == 's')
        push_number(lua, argument, argument);
    else if (kind == 'P')
        push_points(lua, argument);
    else if (kind == 'T')
        library_push_text(lua, argument, NULL);
    else if (kind == 'c')
        push_colour(lua, argument);
    else if (kind == 'a')
        push_action(lua, argument);
    else
        lua_pushstring(lua, alignments[luaL_checkoption(lua, argument, NULL, alignments)]);
}

/* Upvalues: the list of shapes, and the index of this kind. */
static int add_shape(lua_State *lua)
{
    const struct shape *shape = &shapes[lua_tointeger(lua, lua_upvalueindex(2))];
    int count = (int)strlen(shape->arguments);
    lua_Integer drawn = (lua_Integer)lua_rawlen(lua, lua_upvalueindex(1));
    if (drawn == HOST_MAX_SHAPES)
        return luaL_error(lua, "a picture may have %d shapes", HOST_MAX_SHAPES);
    meter_charge(lua, SHAPE_FUEL);
    lua_settop(lua, count);
    luaL_checkstack(lua, LUA_VALUE_STACK, NULL);
    lua_createtable(lua, count + 1, 0);
    lua_pushstring(lua, shape->name);
    lua_rawseti(lua, count + 1, 1);
    for (int i = 1; i <= count; i++, lua_settop(lua, count + 1)) {
        push_argument(lua, shape->arguments[i - 1], i);
        lua_rawseti(lua, count + 1, i + 1);
    }
    lua_rawseti(lua, lua_upvalueindex(1), drawn + 1);
    return 0;
}

static int check_seat(lua_State *lua)
{
    lua_Integer seat = luaL_checkinteger(lua, 1);
    luaL_argcheck(lua, seat >= 1 && seat <= host_of(lua)->rules->game->seats, 1,
                  "there is no such seat");
    return (int)seat - 1;
}

static int name_seat(lua_State *lua)
{
    lua_pushfstring(lua, "%U", (long)FIRST_NAME_MARK + check_seat(lua));
    return 1;
}

static int colour_seat(lua_State *lua)
{
    lua_pushstring(lua, picture_colours[check_seat(lua)]);
    return 1;
}

static void push_pen(lua_State *lua)
{
    static const luaL_Reg others[] = {{"name", name_seat}, {"colour", colour_seat}, {NULL, NULL}};
    lua_newtable(lua);
    lua_pushnil(lua);
    luaL_setfuncs(lua, others, 1);
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        lua_pushvalue(lua, SHAPES);
        lua_pushinteger(lua, (lua_Integer)i);
        lua_pushcclosure(lua, add_shape, 2);
        lua_setfield(lua, -2, shapes[i].name);
    }
}

struct sitting {
    int seat;
    bool draws;
};

/* Leaves the view, or the picture of a copy of it, in the host's scratch. */
static void look(struct host *host, lua_State *lua, void *context)
{
    const struct sitting *sitting = context;
    const struct buffer *known = NULL;
    if (sitting->seat == GAME_SPECTATOR ? host->is_over : host->acting >> sitting->seat & 1)
        known =
            sitting->seat == GAME_SPECTATOR ? &host->last_view : &host->seats[sitting->seat].view;
    lua_newtable(lua);
    if (known) {
        lua_value_push_buffer(lua, known);
    } else {
        lua_pushvalue(lua, HOST_STATE);
        lua_pushinteger(lua, sitting->seat + 1);
        lua_settop(lua, lua_gettop(lua) - (sitting->seat == GAME_SPECTATOR));
        host_call(host, HOST_VIEW, 1 + (sitting->seat != GAME_SPECTATOR), 1);
    }
    host_pack(host, "the view", true, &host->scratch);
    if (!sitting->draws)
        return;
    lua_value_push_buffer(lua, &host->scratch);
    push_pen(lua);
    host_call(host, HOST_DRAW, 2, 0);
    lua_settop(lua, SHAPES);
    host_pack(host, "the picture", true, &host->scratch);
}

static void write_value(const struct buffer *value, struct view *view)
{
    struct wire in = wire_open(value->data, value->size);
    value_write_json(&in, json_view_begin_value(view));
}

static void write_look(const void *state, int seat, bool draws, struct view *view)
{
    struct host *host = (struct host *)state;
    if (host->is_over && seat == GAME_SPECTATOR && !draws)
        write_value(&host->last_view, view);
    else if (host_do_aside(host, look, &(struct sitting){seat, draws}))
        write_value(&host->scratch, view);
    else
        view_nothing(view);
}

void picture_observe(const void *state, int seat, size_t field, struct view *view)
{
    write_look(state, seat, false, view);
}

void picture_stage(const void *state, int seat, struct view *view)
{
    const struct host *host = state;
    int seats = host->rules->game->seats;
    view_record(view, 3);
    buffer_append_text(json_view_begin_value(view_key(view, "game")), host->script->stage);
    view_list(view_key(view, "colours"), (size_t)seats);
    for (int i = 0; i < seats; i++)
        view_word(view, picture_colours[i]);
    view_close(view);
    view_integer(view_key(view, "seat"), seat);
    view_close(view);
}

void picture_scene(const void *state, int seat, struct view *view)
{
    const struct host *host = state;
    bool draws = host->script->has_draw;
    bool is_to_act = seat != GAME_SPECTATOR && host->acting >> seat & 1;
    view_record(view, 4);
    write_look(state, seat, draws, view_key(view, draws ? "shapes" : "view"));
    view_list(view_key(view, "turn"), (size_t)__builtin_popcountll(host->acting));
    for (int i = 0; i < GAME_MAX_SEATS; i++)
        if (host->acting >> i & 1)
            view_integer(view, i);
    view_close(view);
    if (is_to_act && host->script->has_moves)
        write_value(&host->seats[seat].moves, view_key(view, "moves"));
    const struct buffer *why = seat == GAME_SPECTATOR ? NULL : &host->seats[seat].rejection;
    if (why && why->size > 0)
        value_write_json_text(why->data, why->size,
                              json_view_begin_value(view_key(view, "rejected")));
    view_close(view);
}

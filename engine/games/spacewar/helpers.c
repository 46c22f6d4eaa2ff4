#include "engine/games/spacewar/helpers.h"

#include "engine/games/spacewar/rules.h"
#include "engine/sandbox/library/helper.h"

enum { HELPER_FUEL = 15 };

static void push_pair(lua_State *lua, double first, double second)
{
    lua_createtable(lua, 2, 0);
    lua_pushnumber(lua, first);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, second);
    lua_rawseti(lua, -2, 2);
}

static void push_corners(lua_State *lua, const struct vector *corners, int count)
{
    lua_createtable(lua, count, 0);
    for (int i = 0; i < count; i++) {
        push_pair(lua, corners[i].x, corners[i].y);
        lua_rawseti(lua, -2, i + 1);
    }
}

static double check_coordinate(lua_State *lua, int argument, int point, int axis)
{
    int is_number = 0;
    double value = 0;
    int top = lua_gettop(lua);
    if (lua_istable(lua, argument) && lua_geti(lua, argument, point) == LUA_TTABLE) {
        lua_geti(lua, -1, axis);
        value = lua_tonumberx(lua, -1, &is_number);
    }
    lua_settop(lua, top);
    luaL_argcheck(lua, is_number, argument, "expected {{x1, y1}, {x2, y2}}");
    return value;
}

static struct segment check_segment(lua_State *lua, int argument)
{
    struct vector ends[2];
    for (int i = 0; i < 2; i++) {
        ends[i].x = check_coordinate(lua, argument, i + 1, 1);
        ends[i].y = check_coordinate(lua, argument, i + 1, 2);
    }
    return (struct segment){ends[0], ends[1]};
}

static int line_intersection(lua_State *lua)
{
    helper_charge(lua, HELPER_FUEL);
    struct segment first = check_segment(lua, 1);
    struct segment second = check_segment(lua, 2);
    struct crossing crossing;
    if (!segments_cross(first, second, &crossing)) {
        lua_newtable(lua);
        return 1;
    }
    struct vector pairs[] = {
        vector_advance(first.from, vector_subtract(first.to, first.from), crossing.first),
        {crossing.first, crossing.second},
    };
    push_corners(lua, pairs, 2);
    return 1;
}

static int get_ship_coords(lua_State *lua)
{
    static const char *const colours[] = {"red", "blue", NULL};
    helper_charge(lua, HELPER_FUEL);
    const struct spacewar *war = helper_game_state(lua);
    const struct ship *ship = &war->ships[luaL_checkoption(lua, 1, NULL, colours)];
    struct outline outline =
        hull_outline(ship->shape, hull_heading(ship->rotation), ship->position);
    push_corners(lua, outline.corners, outline.edge_count);
    return 1;
}

void spacewar_add_helpers(lua_State *lua)
{
    lua_createtable(lua, 0, SHAPE_COUNT);
    for (const struct hull *hull = hulls; hull < hulls + SHAPE_COUNT; hull++) {
        push_corners(lua, hull->corners, hull->corner_count);
        lua_setfield(lua, -2, hull->name);
    }
    lua_setglobal(lua, "shipShapes");
    helper_register(lua, "getShipCoords", get_ship_coords);
    helper_register(lua, "LineIntersection", line_intersection);
}

#include "engine/games/pacman/helpers.h"

#include "engine/games/pacman/rules.h"
#include "engine/games/pacman/view.h"
#include "engine/sandbox/library/helper.h"

enum {
    LOOK_FUEL = 4,
    SURVEY_FUEL_A_TILE = 1,
    MOST_SURVEY_BYTES = 2 << 20, /* they are kept in the bot's own memory */
};

static const struct maze *maze_of(lua_State *lua)
{
    const struct pacman *game = helper_game_state(lua);
    return game->maze;
}

/* From the arguments x and y, which wrap as the maze does. */
static int check_tile(lua_State *lua, int argument)
{
    const struct maze *maze = maze_of(lua);
    int x = (int)(luaL_checkinteger(lua, argument) % maze->width);
    int y = (int)(luaL_checkinteger(lua, argument + 1) % maze->height);
    return (y < 0 ? y + maze->height : y) * maze->width + (x < 0 ? x + maze->width : x);
}

static unsigned check_walker(lua_State *lua, int argument)
{
    static const char *const walkers[] = {"pacman", "ghost", NULL};
    return luaL_checkoption(lua, argument, walkers[0], walkers) == 0 ? GROUND_CORRIDOR
                                                                     : GROUND_OPEN;
}

static int tile_at(lua_State *lua)
{
    helper_charge(lua, LOOK_FUEL);
    char symbol = pacman_symbol_at(helper_game_state(lua), check_tile(lua, 1));
    lua_pushlstring(lua, &symbol, 1);
    return 1;
}

static int neighbours(lua_State *lua)
{
    helper_charge(lua, LOOK_FUEL);
    const struct maze *maze = maze_of(lua);
    const struct tile *here = &maze->tiles[check_tile(lua, 1)];
    unsigned grounds = check_walker(lua, 3);
    lua_createtable(lua, 2, 0);
    for (int direction = 0, count = 0; direction < DIRECTION_COUNT; direction++) {
        const struct tile *next = &maze->tiles[here->neighbours[direction]];
        if (!(next->ground & grounds))
            continue;
        lua_createtable(lua, 0, 3);
        lua_pushinteger(lua, next->x);
        lua_setfield(lua, -2, "x");
        lua_pushinteger(lua, next->y);
        lua_setfield(lua, -2, "y");
        lua_pushstring(lua, direction_names[direction]);
        lua_setfield(lua, -2, "dir");
        lua_rawseti(lua, -2, ++count);
    }
    return 1;
}

/* A survey from one tile is two lists: the steps to every tile, and the first of those steps. */
static void make_survey(const struct maze *maze, int from, unsigned grounds, uint16_t survey[],
                        uint16_t queue[])
{
    size_t size = maze_size(maze);
    uint16_t *steps = survey;
    uint16_t *first = survey + size;
    size_t reached = maze_measure(maze, from, grounds, steps, queue);
    memset(first, 0xff, size * sizeof *first);
    /* The queue is the tiles in order of distance, and of first step within each distance. */
    for (size_t i = 0; i < reached; i++) {
        for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
            uint16_t next = maze->tiles[queue[i]].neighbours[direction];
            if (steps[next] == steps[queue[i]] + 1 && first[next] == UINT16_MAX)
                first[next] = i == 0 ? (uint16_t)direction : first[queue[i]];
        }
    }
}

/* Upvalues: the surveys made so far, by tile and walker, and their count. */
static const uint16_t *find_survey(lua_State *lua, int from, unsigned grounds)
{
    const int surveys = lua_upvalueindex(1);
    const int count = lua_upvalueindex(2);
    lua_Integer key = 2 * from + (grounds == GROUND_OPEN);
    if (lua_rawgeti(lua, surveys, key) == LUA_TUSERDATA)
        return lua_touserdata(lua, -1);

    const struct maze *maze = maze_of(lua);
    size_t list_size = maze_size(maze) * sizeof(uint16_t);
    helper_charge(lua, (int64_t)maze_size(maze) * SURVEY_FUEL_A_TILE);
    lua_Integer kept = lua_tointeger(lua, count);
    if ((size_t)kept * 2 * list_size >= MOST_SURVEY_BYTES) {
        lua_newtable(lua);
        lua_replace(lua, surveys);
        kept = 0;
    }
    lua_pushinteger(lua, kept + 1);
    lua_replace(lua, count);
    uint16_t *queue = lua_newuserdatauv(lua, list_size, 0);
    uint16_t *survey = lua_newuserdatauv(lua, 2 * list_size, 0);
    make_survey(maze, from, grounds, survey, queue);
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, surveys, key);
    return survey;
}

static int walking_distance(lua_State *lua)
{
    helper_charge(lua, LOOK_FUEL);
    const struct maze *maze = maze_of(lua);
    int from = check_tile(lua, 1);
    int to = check_tile(lua, 3);
    unsigned grounds = check_walker(lua, 5);
    const uint16_t *survey =
        maze->tiles[from].ground & grounds ? find_survey(lua, from, grounds) : NULL;
    if (!survey || survey[to] == MAZE_UNREACHABLE) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, survey[to]);
    if (from == to)
        return 1;
    lua_pushstring(lua, direction_names[survey[maze_size(maze) + (size_t)to]]);
    return 2;
}

void pacman_add_helpers(lua_State *lua)
{
    helper_register(lua, "tileAt", tile_at);
    helper_register(lua, "neighbours", neighbours);
    lua_newtable(lua);
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, walking_distance, 2);
    lua_setglobal(lua, "walkingDistance");
}

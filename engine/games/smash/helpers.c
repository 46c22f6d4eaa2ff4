#include "engine/games/smash/helpers.h"

#include "engine/games/smash/rules.h"
#include "engine/sandbox/library/helper.h"

enum { FITTING_FUEL = 1000 };

struct trial {
    const struct smash *game;
    struct action action;
    const char *fault;
    struct attempt_report report;
    double ink;
};

static int64_t play_trial(void *context)
{
    struct trial *trial = context;
    struct stroke drawn;
    trial->fault = smash_draw(trial->game, &trial->action, &drawn);
    if (!trial->fault) {
        trial->ink = stroke_length(&drawn);
        trial->report = attempt_play(&trial->game->level, &drawn);
    }
    return FITTING_FUEL + trial->report.fuel;
}

static int try_stroke(lua_State *lua)
{
    struct trial trial = {.game = helper_game_state(lua), .report.nearest = INFINITY};
    luaL_checktype(lua, 1, LUA_TTABLE);
    trial.fault = helper_read_action(lua, 1, &trial.action);
    if (!trial.fault)
        helper_run(lua, play_trial, &trial);

    lua_createtable(lua, 0, 5);
    lua_pushboolean(lua, trial.report.outcome == SMASHED);
    lua_setfield(lua, -2, "smashed");
    lua_pushnumber(lua, (double)trial.report.steps / SMASH_STEPS_A_SECOND);
    lua_setfield(lua, -2, "seconds");
    lua_pushnumber(lua, trial.report.nearest);
    lua_setfield(lua, -2, "nearest");
    lua_pushnumber(lua, trial.ink);
    lua_setfield(lua, -2, "ink");
    lua_pushstring(lua, trial.fault);
    lua_setfield(lua, -2, "fault");
    return 1;
}

void smash_add_helpers(lua_State *lua)
{
    helper_register(lua, "tryStroke", try_stroke);
}

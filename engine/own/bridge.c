#include "engine/own/bridge.h"

#include "engine/own/adapter.h"
#include "engine/own/host.h"
#include "engine/own/simulation.h"
#include "engine/sandbox/library/lua_value.h"
#include "engine/sandbox/meter.h"

#include <stdio.h>

enum { FREE_BYTES = 64, SHOWN_BYTES = 60, ADDED_MEMBERS = 3 };

static const struct host *host_for(const struct sandbox *sandbox)
{
    return sandbox->seating.state;
}

static void install(struct sandbox *sandbox)
{
    lua_checkstack(sandbox->lua, SLOT_FIRST_NAME + 2 * LUA_VALUE_STACK);
    if (host_for(sandbox)->script->has_imagine)
        simulation_of_script_install(sandbox->lua);
}

/* Pops a value into the table below it, unless that has the name already. */
static void offer(lua_State *lua, const char *name)
{
    bool is_free = lua_getfield(lua, -2, name) == LUA_TNIL;
    lua_pop(lua, is_free ? 1 : 2);
    if (is_free)
        lua_setfield(lua, -2, name);
}

bool bridge_push_info(lua_State *lua)
{
    const struct seating *seating = &sandbox_of(lua)->seating;
    const struct host *host = seating->state;
    const struct host_seat *own = &host->seats[seating->seat];
    if (!(host->acting >> seating->seat & 1))
        return false;
    struct wire view = wire_open(own->view.data, own->view.size);
    lua_value_push_with_room(lua, &view, ADDED_MEMBERS);
    lua_pushinteger(lua, seating->seat + 1);
    offer(lua, "seat");
    lua_pushinteger(lua, seating->game->seats);
    offer(lua, "seats");
    if (host->script->has_moves) {
        lua_value_push_buffer(lua, &own->moves);
        offer(lua, "moves");
    }
    return true;
}

static void push_info(struct sandbox *sandbox)
{
    int64_t balance = sandbox->meter.balance;
    bridge_push_info(sandbox->lua);
    meter_waive_since(sandbox, balance);
}

static void refuse_move(struct sandbox *sandbox, const struct buffer *action)
{
    char why[REPORT_MESSAGE_SIZE];
    struct buffer json = {0};
    struct wire in = wire_open(action->data, action->size);
    sandbox->watch.is_in_helper = true;
    value_write_json(&in, &json);
    snprintf(why, sizeof why, "%.*s%s is not among the legal moves", SHOWN_BYTES, json.data,
             json.size > SHOWN_BYTES ? "..." : "");
    buffer_finish(&json);
    sandbox->watch.is_in_helper = false;
    sandbox_reject(sandbox, why);
}

/* The bot's own sandbox has no more use for `chunk`, which may grow outside the watchdog's reach.
 */
static void read_orders(struct sandbox *sandbox, struct orders *orders)
{
    lua_State *lua = sandbox->lua;
    const struct host *host = host_for(sandbox);
    struct buffer *action = &sandbox->chunk;
    orders_clear(orders);
    if (lua_isnil(lua, -1))
        return;
    const char *flaw = lua_value_pack(lua, -1, ORDERS_MAX_VALUE, true, action);
    meter_charge(lua, action->size > FREE_BYTES ? 4 * (int64_t)action->size : 0);
    if (host->seats[sandbox->seating.seat].action_bytes * (size_t)sandbox->seating.game->seats >
        HOST_MAX_ACTION_BYTES)
        flaw = "is past this seat's part of the 32 MiB of actions in a match";
    if (flaw) {
        char why[REPORT_MESSAGE_SIZE];
        snprintf(why, sizeof why, "it %s", flaw);
        sandbox_reject(sandbox, why);
        return;
    }
    struct wire move = host->script->has_moves
                           ? adapter_find_move(&host->seats[sandbox->seating.seat].moves,
                                               action->data, action->size)
                           : wire_open(action->data, action->size);
    if (move.left > 0)
        orders_set_value(orders, move.next, move.left);
    else
        refuse_move(sandbox, action);
}

const struct bridge bridge_to_bots = {install, push_info, read_orders};

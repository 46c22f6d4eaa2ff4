#include "engine/sandbox/sandbox.h"

#include "engine/base/memory.h"
#include "engine/sandbox/errors.h"
#include "engine/sandbox/hash_seed.h"
#include "engine/sandbox/inspector.h"
#include "engine/sandbox/library/drawing.h"
#include "engine/sandbox/library/info.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/library/simulation.h"
#include "engine/sandbox/loader.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/orders.h"
#include "engine/sandbox/self_check.h"
#include "engine/sandbox/stop.h"
#include "engine/sandbox/vm/access.h"
#include "engine/sandbox/watchdog.h"

#include <stdio.h>
#include <stdlib.h>

enum { HOST_STACK = SLOT_FIRST_NAME + GAME_MAX_FIELDS + GAME_MAX_WORDS + 2 * LUA_MINSTACK };

enum { FREE_ORDERS = 32 };

static struct sandbox *create(size_t hash_seed_offset, int place, struct error *error)
{
    struct sandbox *sandbox = memory_zeroed(1, sizeof *sandbox);
    sandbox->hash_seed_offset = hash_seed_offset;
    if (arena_init(&sandbox->arena, place, error))
        return sandbox;
    sandbox_destroy(sandbox);
    return NULL;
}

struct sandbox *sandbox_create(int place, struct error *error)
{
    size_t offset;
    bool is_fit =
        hash_seed_locate(&offset, error) && self_check_lua(offset, error) && watchdog_start(error);
    return is_fit ? create(offset, place, error) : NULL;
}

struct sandbox *sandbox_create_another(const struct sandbox *first, int place, struct error *error)
{
    return create(first->hash_seed_offset, place, error);
}

void sandbox_destroy(struct sandbox *sandbox)
{
    if (!sandbox)
        return;
    arena_finish(&sandbox->arena);
    buffer_finish(&sandbox->chunk);
    free(sandbox);
}

/* Host code touches Lua raw and allocation cannot fail, so no error should come this way. */
static int panic(lua_State *lua)
{
    stop_bot(sandbox_of(lua), NULL, FORFEIT_CRASH, "the Lua state broke down");
}

void sandbox_seat(struct sandbox *sandbox, const struct seating *seating)
{
    sandbox->seating = *seating;
    sandbox->step = 0;
    sandbox->forfeit = FORFEIT_NONE;
    sandbox->watch = (struct watch){.limit_ms = limits_watchdog_ms(seating->limits)};
    stream_init(&sandbox->stream, seating->seed, STREAM_FIRST_SEAT + (uint32_t)seating->seat);
    log_writer_init(&sandbox->log, &seating->report->log, (size_t)seating->limits->log);
    log_writer_init(&sandbox->drawings, &seating->report->drawings,
                    (size_t)seating->limits->drawing);
    inspector_init(sandbox);
    buffer_reserve(&seating->report->forfeit_message, REPORT_MESSAGE_SIZE);
    buffer_reserve(&seating->report->first_error, REPORT_MESSAGE_SIZE);
}

lua_State *sandbox_open_state(struct sandbox *sandbox)
{
    meter_reset(sandbox);
    lua_State *lua = hash_seed_new_state(sandbox->hash_seed_offset, meter_allocate, sandbox);
    sandbox->lua = lua;
    *(struct sandbox **)lua_getextraspace(lua) = sandbox;
    lua_atpanic(lua, panic);
    lua_checkstack(lua, HOST_STACK);
    library_install(lua);
    return lua;
}

static void build_state(struct sandbox *sandbox)
{
    const struct game *game = sandbox->seating.game;
    lua_State *lua = sandbox_open_state(sandbox);
    if (game->bridge)
        game->bridge->install(sandbox);
    if (game->forward_model)
        simulation_install(lua);
    drawing_install(lua);
    if (game->add_helpers)
        game->add_helpers(lua);
    lua_settop(lua, 0);
    errors_push_handler(lua, &sandbox->seating.report->first_error);
    info_create(sandbox);
    orders_intern_words(sandbox);
}

enum forfeit sandbox_load(struct sandbox *sandbox, const struct seating *seating,
                          const struct buffer *source)
{
    sandbox_seat(sandbox, seating);
    if (_setjmp(sandbox->escape) == 0) {
        build_state(sandbox);
        meter_begin_loading(sandbox);
        watchdog_enter(sandbox);
        sandbox->forfeit = loader_load(sandbox, source);
        if (!sandbox->forfeit)
            meter_end_loading(sandbox);
        sandbox->inspection.get_actions = lua_topointer(sandbox->lua, SLOT_GET_ACTIONS);
        watchdog_leave();
    }
    return sandbox->forfeit;
}

/* Leaves `orders` alone if the bot raises an error. */
static void call_bot(struct sandbox *sandbox, struct orders *orders)
{
    lua_State *lua = sandbox->lua;
    const struct bridge *bridge = sandbox->seating.game->bridge;
    vm_push_copy(lua, SLOT_GET_ACTIONS);
    if (bridge) {
        bridge->push_info(sandbox);
    } else {
        info_refresh(sandbox);
        vm_push_copy(lua, SLOT_INFO);
    }
    bool inspects = sandbox->seating.inspects;
    if (inspector_is_dissecting(sandbox))
        inspector_note_info(sandbox);
    vm_push_copy(lua, SLOT_BOT_VARS);
    if (errors_call(lua, 2, inspects ? 2 : 1, SLOT_ERROR_HANDLER)) {
        if (inspects)
            inspector_pop_second_result(lua);
        if (inspector_is_dissecting(sandbox))
            inspector_note_result(sandbox);
        if (bridge)
            bridge->read_orders(sandbox, orders);
        else
            orders_read(lua, -1, FREE_ORDERS, orders);
    } else {
        sandbox->seating.report->errors++;
    }
    vm_pop(lua);
}

/* False if the bot gave no orders that count: it sat out, erred, overdrew or forfeited. */
static bool ask_for_orders(struct sandbox *sandbox, struct orders *orders)
{
    struct report *report = sandbox->seating.report;
    if (!meter_begin_decision(sandbox)) {
        report->skipped++;
        return false;
    }
    const int64_t earlier_errors = report->errors;
    if (_setjmp(sandbox->escape) == 0) {
        watchdog_enter(sandbox);
        call_bot(sandbox, orders);
    }
    bool paid = meter_end_decision(sandbox);
    watchdog_leave();
    if (!paid && !sandbox->forfeit)
        report->skipped++;
    return paid && !sandbox->forfeit && report->errors == earlier_errors;
}

enum forfeit sandbox_decide(struct sandbox *sandbox, int64_t step, struct action *action)
{
    REQUIRE(!sandbox->forfeit);
    const struct seating *seating = &sandbox->seating;
    struct orders orders;
    sandbox->step = step;
    if (inspector_is_dissecting(sandbox))
        inspector_dissect(sandbox);
    if (!ask_for_orders(sandbox, &orders)) {
        game_clear_action(seating->game, action);
        return sandbox->forfeit;
    }
    const char *slip = game_encode(seating->game, &orders, action);
    if (!slip && seating->inspects && seating->game->find_fault)
        slip = seating->game->find_fault(seating->state, seating->seat, action);
    if (slip && seating->inspects)
        inspector_note(sandbox, slip);
    seating->report->actions += orders.count + orders.value_size > 0;
    return FORFEIT_NONE;
}

void sandbox_reject(struct sandbox *sandbox, const char *why)
{
    char line[2 * REPORT_MESSAGE_SIZE];
    int size = snprintf(line, sizeof line, "the action was ignored: %s\n", why);
    log_write(&sandbox->log, sandbox->step, line, (size_t)size);
    line[size - 1] = '\0';
    if (sandbox->seating.inspects)
        inspector_note(sandbox, line);
}

#include "engine/sandbox/meter.h"

#include "engine/base/memory.h"
#include "engine/sandbox/counter/counter.h"
#include "engine/sandbox/inspector.h"
#include "engine/sandbox/stop.h"

#include <inttypes.h>

enum {
    ALLOCATION_FUEL = 2,
    STRING_FUEL = 8,
    BYTES_PER_FUEL = 16,
    STRING_OVERHEAD = 25,        /* Lua's header, and the NUL */
    MEMORY_PER_BYTE_OF_DUMP = 8, /* at the most, once it is loaded */
    NO_FLOOR = 0,
};

/*
 * Endless recursion would use up a bot's fuel or memory before it came to Lua's own limit. So calls
 * that are this deep are a stack overflow, once the decision is overdrawn or the memory is gone.
 */
enum { OVERDRAWN_DEPTH = 10000, OUT_OF_MEMORY_DEPTH = 200 };

#define UNMETERED (INT64_MAX / 2)

/*
 * The limit is on what a bot keeps. An allocator cannot run the collector, so it lets garbage pile
 * up to this ceiling, and the next check collects and then judges.
 */
static size_t memory_ceiling(const struct limits *limits)
{
    return (size_t)(2 * limits->memory + 4 * limits->string);
}

void meter_reset(struct sandbox *sandbox)
{
    size_t ceiling = memory_ceiling(sandbox->seating.limits);
    sandbox->meter = (struct meter){.balance = UNMETERED,
                                    .memory_limit = (size_t)sandbox->seating.limits->memory,
                                    .memory_ceiling = ceiling};
    arena_reset(&sandbox->arena, 2 * ceiling); /* twice, for rounding and fragments */
}

static _Noreturn void stop_for_memory(struct sandbox *sandbox, lua_State *running)
{
    stop_bot(sandbox, running, FORFEIT_MEMORY, "out of memory: the limit is %" PRId64 " bytes",
             sandbox->seating.limits->memory);
}

void meter_check_string(struct sandbox *sandbox, lua_State *running, double size)
{
    int64_t limit = sandbox->seating.limits->string;
    if (size > (double)limit)
        stop_bot(sandbox, running, FORFEIT_MEMORY,
                 "a string of %.0f bytes: the limit for one string is %" PRId64, size, limit);
}

void *meter_allocate(void *context, void *memory, size_t old_size, size_t new_size)
{
    struct sandbox *sandbox = context;
    struct meter *meter = &sandbox->meter;
    if (!memory) {
        /* For a new object, Lua passes its type in place of the old size. */
        if (old_size == LUA_TSTRING) {
            meter_check_string(sandbox, NULL, (double)new_size - STRING_OVERHEAD);
            meter->balance -= STRING_FUEL;
        }
        old_size = 0;
    }
    meter->memory += new_size - old_size;
    if (new_size > old_size) {
        if (new_size > meter->memory_ceiling || meter->memory > meter->memory_ceiling)
            stop_for_memory(sandbox, NULL);
        meter->balance -= ALLOCATION_FUEL + (int64_t)(new_size / BYTES_PER_FUEL);
        if ((int64_t)meter->memory > sandbox->seating.report->memory_peak)
            sandbox->seating.report->memory_peak = (int64_t)meter->memory;
    }
    void *moved = arena_resize(&sandbox->arena, memory, old_size, new_size);
    if (!moved && new_size > 0)
        stop_for_memory(sandbox, NULL);
    return moved;
}

__attribute__((cold, noinline)) static void check_depth(lua_State *lua, int depth)
{
    lua_Debug frame;
    if (!lua_getstack(lua, depth, &frame))
        return;
    luaL_where(lua, 0);
    lua_pushliteral(lua, "stack overflow");
    lua_concat(lua, 2);
    lua_error(lua);
}

__attribute__((cold, noinline)) static void collect(struct sandbox *sandbox, lua_State *lua)
{
    struct meter *meter = &sandbox->meter;
    lua_gc(lua, LUA_GCCOLLECT);
    if (meter->memory > meter->memory_limit) {
        check_depth(lua, OUT_OF_MEMORY_DEPTH);
        stop_for_memory(sandbox, lua);
    }
    int64_t fuel = (int64_t)(meter->memory / BYTES_PER_FUEL);
    int64_t waived = fuel < meter->collection_credit ? fuel : meter->collection_credit;
    meter->balance -= fuel - waived;
    meter->collection_credit = 0;
    sandbox->watch.host_fuel += waived;
}

static void check_memory(struct sandbox *sandbox, lua_State *lua)
{
    if (sandbox->meter.memory > sandbox->meter.memory_limit)
        collect(sandbox, lua);
}

static _Noreturn void stop_for_fuel(struct sandbox *sandbox, lua_State *lua)
{
    const struct limits *limits = sandbox->seating.limits;
    if (sandbox->seating.out_of_fuel)
        stop_bot(sandbox, lua, FORFEIT_FUEL, "out of fuel: %s", sandbox->seating.out_of_fuel);
    if (sandbox->meter.floor == NO_FLOOR)
        stop_bot(sandbox, lua, FORFEIT_FUEL, "out of fuel: loading and setup may use %" PRId64,
                 limits->load_fuel);
    stop_bot(sandbox, lua, FORFEIT_FUEL, "out of fuel: one decision ran %" PRId64 " into debt",
             limits->debt);
}

static void check_fuel(struct sandbox *sandbox, lua_State *lua)
{
    if (sandbox->meter.balance <= sandbox->meter.floor)
        stop_for_fuel(sandbox, lua);
}

void meter_check(struct sandbox *sandbox)
{
    check_memory(sandbox, sandbox->lua);
    check_fuel(sandbox, sandbox->lua);
}

static void take_fuel(struct meter *meter, int64_t fuel)
{
    int64_t available = meter->balance - meter->floor;
    if (fuel > 0)
        meter->balance -= fuel < available ? fuel : available;
}

void meter_charge(lua_State *lua, int64_t fuel)
{
    struct sandbox *sandbox = sandbox_of(lua);
    take_fuel(&sandbox->meter, fuel);
    if (sandbox->seating.inspects)
        inspector_sample(lua);
    check_fuel(sandbox, lua);
}

void meter_charge_anywhere(struct sandbox *sandbox, int64_t fuel)
{
    take_fuel(&sandbox->meter, fuel);
    if (fuel > METER_LOT)
        check_fuel(sandbox, NULL);
}

void meter_waive_since(struct sandbox *sandbox, int64_t balance)
{
    struct meter *meter = &sandbox->meter;
    int64_t waived = balance - meter->balance;
    meter->balance = balance;
    meter->collection_credit += waived * BYTES_PER_FUEL;
    sandbox->watch.host_fuel += waived;
}

static void count_instructions(lua_State *lua, lua_Debug *event)
{
    struct sandbox *sandbox = sandbox_of(lua);
    struct meter *meter = &sandbox->meter;
    meter_charge(lua, METER_LOT);
    check_memory(sandbox, lua);
    if (meter->balance < meter->depth_check) {
        meter->depth_check = meter->balance - OVERDRAWN_DEPTH; /* a look takes that many steps */
        check_depth(lua, OVERDRAWN_DEPTH);
    }
}

void meter_begin_loading(struct sandbox *sandbox)
{
    sandbox->meter.balance = sandbox->seating.limits->load_fuel;
    sandbox->meter.floor = NO_FLOOR;
}

bool meter_add_charges(lua_State *lua)
{
    struct sandbox *sandbox = sandbox_of(lua);
    struct buffer *chunk = &sandbox->chunk;
    size_t largest = (size_t)sandbox->seating.limits->memory / MEMORY_PER_BYTE_OF_DUMP;
    sandbox->watch.is_in_helper = true;
    buffer_truncate(chunk, 0);
    bool has_charges = counter_rewrite(lua, largest, chunk);
    sandbox->watch.is_in_helper = false;
    if (!has_charges)
        return false;
    int64_t balance = sandbox->meter.balance;
    lua_pop(lua, 1);
    int status = luaL_loadbufferx(lua, chunk->data, chunk->size, "", "b");
    REQUIRE(status == LUA_OK);
    sandbox->meter.memory_limit += (size_t)(balance - sandbox->meter.balance) * BYTES_PER_FUEL;
    meter_waive_since(sandbox, balance);
    return true;
}

void meter_count_instructions(struct sandbox *sandbox, bool has_charges)
{
    if (has_charges)
        counter_set_hook(sandbox->lua, count_instructions, METER_LOT);
    else
        lua_sethook(sandbox->lua, count_instructions, LUA_MASKCOUNT, METER_LOT);
}

bool meter_count_more_instructions(lua_State *lua)
{
    return lua_gethookmask(lua) != 0 || meter_add_charges(lua);
}

int64_t meter_allowance(const struct seating *seating)
{
    return seating->limits->fuel / seating->game->pace(seating->state).fuel_divisor;
}

void meter_end_loading(struct sandbox *sandbox)
{
    const struct seating *seating = &sandbox->seating;
    struct meter *meter = &sandbox->meter;
    meter_check(sandbox);
    seating->report->load_fuel = seating->limits->load_fuel - meter->balance;
    meter->balance = 0;
    meter->floor = -seating->limits->debt;
    meter->allowance = meter_allowance(seating);
}

bool meter_begin_decision(struct sandbox *sandbox)
{
    struct meter *meter = &sandbox->meter;
    if (meter->balance > sandbox->seating.limits->bank)
        meter->balance = sandbox->seating.limits->bank;
    meter->balance += meter->allowance;
    meter->opening = meter->balance;
    meter->depth_check = 0;
    return meter->balance > 0;
}

bool meter_end_decision(struct sandbox *sandbox)
{
    if (!sandbox->forfeit)
        meter_check(sandbox);
    struct report *report = sandbox->seating.report;
    int64_t spent = sandbox->meter.opening - sandbox->meter.balance;
    report->decisions++;
    report->fuel_spent += spent;
    if (spent > report->fuel_peak)
        report->fuel_peak = spent;
    return sandbox->meter.balance >= 0;
}

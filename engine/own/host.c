#include "engine/own/host.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/sandbox/errors.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/library/lua_value.h"
#include "engine/sandbox/loader.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/stop.h"
#include "engine/sandbox/watchdog.h"

#include <stdarg.h>
#include <stdio.h>

enum { CALL_OVERHEAD_FUEL = 20, FUEL_A_BYTE = 2, LOG_SIZE = 16 << 10, WATCHDOG_MS = 2500 };

const char *const host_names[HOST_SLOTS + 1] = {
    [HOST_START] = "start", [HOST_TURN] = "turn",       [HOST_VIEW] = "view",
    [HOST_STEP] = "step",   [HOST_SCORE] = "score",     [HOST_MOVES] = "moves",
    [HOST_DRAW] = "draw",   [HOST_IMAGINE] = "imagine",
};

static const struct limits limits = {
    .fuel = HOST_CALL_FUEL,
    .debt = 1,
    .load_fuel = HOST_CALL_FUEL,
    .memory = HOST_MEMORY,
    .string = HOST_MAX_VIEW,
    .log = LOG_SIZE,
    .watchdog_ms = WATCHDOG_MS,
};

/* A sandbox as it was at one moment. */
struct snapshot {
    struct buffer arena;
    struct meter meter;
    struct stream stream;
    lua_State *lua;
};

static struct {
    struct host host;
    const struct script *compiled; /* whose file is compiled, and not yet run, in `fresh` */
    struct snapshot fresh, before_aside;
} process;

static void save(const struct sandbox *sandbox, struct snapshot *snapshot)
{
    arena_save(&sandbox->arena, &snapshot->arena);
    *snapshot = (struct snapshot){snapshot->arena, sandbox->meter, sandbox->stream, sandbox->lua};
}

static void restore(struct sandbox *sandbox, const struct snapshot *snapshot)
{
    arena_restore(&sandbox->arena, &snapshot->arena);
    sandbox->meter = snapshot->meter;
    sandbox->stream = snapshot->stream;
    sandbox->lua = snapshot->lua;
}

bool host_prepare(struct error *error)
{
    if (!process.host.sandbox)
        process.host.sandbox = sandbox_create(GAME_MAX_SEATS, error);
    return process.host.sandbox != NULL;
}

struct host *host_of(lua_State *lua)
{
    REQUIRE(sandbox_of(lua) == process.host.sandbox);
    return &process.host;
}

/* Where Lua gave no line, it is that of the function. */
static void note_fault(struct host *host)
{
    const struct report *report = &host->report;
    const char *cause = buffer_text(report->forfeit_message.size > 0 ? &report->forfeit_message
                                                                     : &report->first_error);
    const char *file = host->script->file;
    host->was_interrupted |= forfeit_depends_on_machine(host->sandbox->forfeit);
    if (!text_starts_with(cause, file) || cause[strlen(file)] != ':')
        buffer_format(&host->fault, "%s:%d: ", file,
                      host->lines[host->calling] > 0 ? host->lines[host->calling] : 1);
    buffer_append_text(&host->fault, cause);
    if (host_names[host->calling])
        buffer_format(&host->fault, " (in %s, at step %u)", host_names[host->calling], host->steps);
}

bool host_do(struct host *host, host_work *work, void *context)
{
    struct sandbox *sandbox = host->sandbox;
    if (host->fault.size > 0)
        return false;
    if (_setjmp(sandbox->escape) != 0) {
        note_fault(host);
        return false;
    }
    sandbox->step = host->steps;
    work(host, sandbox->lua, context);
    lua_settop(sandbox->lua, HOST_SLOTS);
    return true;
}

bool host_do_aside(struct host *host, host_work *work, void *context)
{
    if (host->fault.size > 0)
        return false;
    int64_t fuel_left = host->fuel_left;
    save(host->sandbox, &process.before_aside);
    host->fuel_left = host->fuel_left_aside - (int64_t)process.before_aside.arena.size / 64;
    bool is_done = host_do(host, work, context);
    host->fuel_left_aside = host->fuel_left;
    host->fuel_left = fuel_left;
    restore(host->sandbox, &process.before_aside);
    return is_done;
}

void host_fail(struct host *host, const char *format, ...)
{
    char cause[REPORT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    stop_bot(host->sandbox, NULL, FORFEIT_LOAD, "%s", cause);
}

static void spend(struct host *host, int64_t fuel)
{
    host->fuel_left -= fuel;
    host->report.fuel_spent += fuel;
    if (host->fuel_left < 0)
        host_fail(host, "out of fuel: a match may use %d", HOST_MATCH_FUEL);
}

/* Between calls there is always fuel, for our own work in the game's state. */
void host_call(struct host *host, enum host_slot function, int arguments, int results)
{
    struct sandbox *sandbox = host->sandbox;
    lua_State *lua = sandbox->lua;
    host->calling = function;
    lua_pushvalue(lua, function);
    lua_insert(lua, -1 - arguments);
    sandbox->meter.balance = HOST_CALL_FUEL;
    watchdog_enter(sandbox);
    if (!errors_call(lua, arguments, results, SLOT_ERROR_HANDLER))
        host_fail(host, "%s", buffer_text(&host->report.first_error));
    meter_check(sandbox);
    watchdog_leave();
    spend(host, CALL_OVERHEAD_FUEL + HOST_CALL_FUEL - sandbox->meter.balance);
    sandbox->meter.balance = HOST_CALL_FUEL;
}

void host_pack(struct host *host, const char *what, bool settles, struct buffer *out)
{
    lua_State *lua = host->sandbox->lua;
    if (!lua_istable(lua, -1))
        host_fail(host, "%s must be a table, and not %s", what, luaL_typename(lua, -1));
    const char *flaw = lua_value_pack(lua, -1, HOST_MAX_VIEW, settles, out);
    if (flaw)
        host_fail(host, "%s %s%s", what, flaw, strstr(flaw, "large") ? ": the limit is 1 MiB" : "");
    spend(host, (int64_t)out->size * FUEL_A_BYTE);
}

void host_copy(struct host *host, const struct buffer *packed, struct buffer *out)
{
    buffer_truncate(out, 0);
    buffer_append(out, packed->data, packed->size);
    spend(host, (int64_t)out->size * FUEL_A_BYTE);
}

/* reject(seat, why) */
static int reject(lua_State *lua)
{
    struct host *host = host_of(lua);
    lua_Integer seat = luaL_checkinteger(lua, 1);
    size_t size;
    const char *why = luaL_optlstring(lua, 2, "it is against the rules", &size);
    luaL_argcheck(lua, seat >= 1 && seat <= host->rules->game->seats, 1, "there is no such seat");
    struct buffer *rejection = &host->seats[seat - 1].rejection; /* its room is reserved */
    if (host->calling == HOST_STEP && rejection->size == 0)
        text_append_clean(rejection, why, size, REPORT_MESSAGE_SIZE);
    return 0;
}

/* It leaves the compiled file in HOST_GAME. */
static void compile(struct host *host, lua_State *unused, void *context)
{
    struct sandbox *sandbox = host->sandbox;
    lua_State *lua = sandbox_open_state(sandbox);
    lua_checkstack(lua, HOST_SLOTS + 2 * LUA_VALUE_STACK);
    helper_register(lua, "reject", reject);
    errors_push_handler(lua, &host->report.first_error);
    meter_begin_loading(sandbox);
    watchdog_enter(sandbox);
    const struct buffer *text = &host->script->source.text;
    loader_compile(sandbox, lua, buffer_text(text), text->size, host->script->chunk_name);
    meter_count_instructions(sandbox, meter_add_charges(lua));
    watchdog_leave();
    sandbox->meter.allowance = HOST_CALL_FUEL;
}

static void run_file(struct host *host, lua_State *lua, void *context)
{
    lua_getglobal(lua, "math");
    library_seed_random(lua);
    host_call(host, HOST_GAME, 0, 1);
    if (!lua_istable(lua, -1))
        host_fail(host, "the file must end by returning the game's table");
    lua_replace(lua, HOST_GAME);
    for (int slot = HOST_START; slot <= HOST_SLOTS; slot++) {
        lua_Debug where = {.linedefined = 0};
        lua_pushstring(lua, host_names[slot]);
        if (lua_rawget(lua, HOST_GAME) == LUA_TFUNCTION) {
            lua_pushvalue(lua, -1);
            lua_getinfo(lua, ">Su", &where);
        }
        host->lines[slot] = where.linedefined;
        if (slot == HOST_VIEW)
            host->is_view_shared = where.nparams < 2 && !where.isvararg;
        lua_replace(lua, slot);
    }
}

static void begin_match(struct host *host, const struct rules *rules)
{
    report_finish(&host->report);
    buffer_truncate(&host->fault, 0);
    host->script = rules->game->script;
    host->rules = rules;
    host->calling = HOST_GAME;
    host->fuel_left = host->fuel_left_aside = HOST_MATCH_FUEL;
    host->acting = host->steps = 0;
    host->is_over = false;
    for (struct host_seat *seat = host->seats; seat < host->seats + rules->game->seats; seat++) {
        seat->score = (struct score){0};
        seat->action_bytes = 0;
        buffer_truncate(&seat->rejection, 0);
        buffer_reserve(&seat->rejection, REPORT_MESSAGE_SIZE);
    }
    sandbox_seat(host->sandbox,
                 &(struct seating){rules->game, .seed = "", .limits = &limits,
                                   .report = &host->report,
                                   .out_of_fuel = "one call of the game may use 50000000"});
}

/* Compiling takes longer than a short match, so it is done once and the result is kept. */
struct host *host_load(const struct rules *rules, const struct stream *stream)
{
    struct host *host = &process.host;
    begin_match(host, rules);
    if (process.compiled != host->script) {
        process.compiled = NULL;
        if (!host_do(host, compile, NULL))
            return host;
        save(host->sandbox, &process.fresh);
        process.compiled = host->script;
    }
    restore(host->sandbox, &process.fresh);
    host->sandbox->stream = *stream;
    host_do(host, run_file, NULL);
    return host;
}

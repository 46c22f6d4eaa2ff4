#include "tests/counter/both_ways.h"

#include "engine/base/memory.h"
#include "engine/sandbox/arena.h"
#include "engine/sandbox/counter/counter.h"
#include "engine/sandbox/hash_seed.h"

#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MEMORY = 64 << 20, MOST_NOTES = 200, DEEPEST_NESTING = 200 };
enum ending { ENDED, RAN_AWAY, OUT_OF_MEMORY, NOT_COMPILED, NOT_REWRITTEN };

struct tally {
    int64_t count;
    /* These two come from the hook's run alone. */
    int64_t upsets;     /* calls of metamethods, and the errors and yields that were seen */
    int64_t open_calls; /* with those that an error has ended */
};

struct outcome {
    enum ending ending;
    int64_t most;
    struct tally tally;
    size_t note_count;
    struct note {
        struct buffer text;
        struct tally tally;
    } notes[MOST_NOTES];
};

static struct arena arena;
static struct outcome *running;
static jmp_buf escape;

static void *allocate(void *unused, void *memory, size_t old_size, size_t new_size)
{
    void *moved = arena_resize(&arena, memory, memory ? old_size : 0, new_size);
    if (!moved && new_size > 0)
        longjmp(escape, OUT_OF_MEMORY);
    return moved;
}

/* An error shows as a failed pcall, xpcall or resume. A yield ends a resume, or a wrapped one. */
static void on_call(lua_State *lua, lua_Debug *event)
{
    static const char *const upsetting[] = {"pcall", "xpcall", "resume", "yield"};
    lua_getinfo(lua, "nf", event);
    running->tally.open_calls += event->event == LUA_HOOKCALL;
    running->tally.upsets += strcmp(event->namewhat, "metamethod") == 0;
    lua_getfield(lua, LUA_REGISTRYINDEX, "names");
    lua_insert(lua, -2);
    const char *name = lua_rawget(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -1) : "";
    for (size_t i = 0; i < COUNT_OF(upsetting); i++)
        running->tally.upsets += strcmp(name, upsetting[i]) == 0;
}

static void on_event(lua_State *lua, lua_Debug *event)
{
    if (!event || event->event == LUA_HOOKCOUNT) {
        if (++running->tally.count > running->most)
            longjmp(escape, RAN_AWAY);
    } else if (event->event == LUA_HOOKRET) {
        running->tally.open_calls--;
    } else {
        on_call(lua, event);
    }
}

/* After a division by zero, Lua takes an xpcall's handler for the charge's __close. */
static void note_traceback(lua_State *lua, struct buffer *text)
{
    lua_Debug frame;
    for (int level = 0; level < DEEPEST_NESTING && lua_getstack(lua, level, &frame); level++) {
        lua_getinfo(lua, "Sln", &frame);
        buffer_format(text, "line %d of %s from line %d\n", frame.currentline,
                      frame.name && strcmp(frame.name, "close") != 0 ? frame.name : "?",
                      frame.linedefined);
    }
}

static int note(lua_State *lua)
{
    if (running->note_count == MOST_NOTES)
        return 0;
    struct note *note = &running->notes[running->note_count++];
    note->tally = running->tally;
    note_traceback(lua, &note->text);
    for (int i = 1; i <= lua_gettop(lua); i++)
        buffer_format(&note->text, "%s %.1000s %d\n", luaL_typename(lua, i),
                      lua_isstring(lua, i) ? lua_tostring(lua, i) : "", lua_toboolean(lua, i));
    lua_Debug caller;
    const char *name;
    for (int i = 1; lua_getstack(lua, 1, &caller) && (name = lua_getlocal(lua, &caller, i)); i++) {
        buffer_append_item(&note->text, name);
        lua_pop(lua, 1);
    }
    return 0;
}

/* Leaves out what shows an address, or takes long in one call. */
static void install_library(lua_State *lua)
{
    static const char setup[] =
        "local allowed = {ipairs = 1, select = 1, type = 1, pcall = 1, xpcall = 1, error = 1,\n"
        "                 setmetatable = 1, rawequal = 1, coroutine = 1, note = 1}\n"
        "local names = {[pcall] = 'pcall', [xpcall] = 'xpcall', [coroutine.yield] = 'yield',\n"
        "               [coroutine.resume] = 'resume'}\n"
        "coroutine.close = nil\n"
        "for name in next, _ENV do if not allowed[name] then _ENV[name] = nil end end\n"
        "return names";
    lua_pushcfunction(lua, luaopen_base);
    lua_call(lua, 0, 0);
    lua_pushcfunction(lua, luaopen_coroutine);
    lua_call(lua, 0, 1);
    lua_setglobal(lua, LUA_COLIBNAME);
    lua_register(lua, "note", note);
    REQUIRE(luaL_dostring(lua, setup) == LUA_OK);
    lua_setfield(lua, LUA_REGISTRYINDEX, "names");
}

static enum ending execute(const struct buffer *source, struct buffer *chunk)
{
    static size_t seed_offset;
    struct error error;
    REQUIRE(arena.base ||
            (arena_init(&arena, 0, &error) && hash_seed_locate(&seed_offset, &error)));
    arena_reset(&arena, MEMORY);
    lua_State *lua = hash_seed_new_state(seed_offset, allocate, NULL);
    lua_gc(lua, LUA_GCSTOP); /* or finalisers would run at other moments */
    install_library(lua);
    if (luaL_loadbufferx(lua, buffer_text(source), source->size, "=program", "t") != LUA_OK)
        return NOT_COMPILED;
    if (!chunk) {
        lua_sethook(lua, on_event, LUA_MASKCOUNT | LUA_MASKCALL | LUA_MASKRET, 1);
    } else if (counter_rewrite(lua, SIZE_MAX, chunk)) {
        lua_pop(lua, 1);
        REQUIRE(luaL_loadbufferx(lua, chunk->data, chunk->size, "", "b") == LUA_OK);
        counter_set_hook(lua, on_event, 1);
    } else {
        return NOT_REWRITTEN;
    }
    running->tally.upsets += lua_pcall(lua, 0, LUA_MULTRET, 0) != LUA_OK;
    lua_sethook(lua, NULL, 0, 0);
    if (lua_checkstack(lua, 1)) {
        lua_pushcfunction(lua, note);
        lua_insert(lua, 1);
        lua_call(lua, lua_gettop(lua) - 1, 0);
    }
    return ENDED;
}

/* With no `chunk` to write the charges into, it uses the hook. */
static void run(const struct buffer *source, struct buffer *chunk, struct outcome *outcome)
{
    running = outcome;
    switch (setjmp(escape)) {
    case 0:
        outcome->ending = execute(source, chunk);
        break;
    case RAN_AWAY:
        outcome->ending = RAN_AWAY;
        break;
    default:
        outcome->ending = OUT_OF_MEMORY;
    }
}

/* `nesting` is the most calls that can be waiting for all of one call's results. */
static bool counts_agree(struct tally hook, int64_t by_counter, int64_t nesting)
{
    int64_t ahead = hook.upsets * COUNTER_MOST_AHEAD + (hook.upsets + hook.open_calls) * nesting;
    return by_counter >= hook.count - hook.upsets && by_counter <= hook.count + ahead;
}

static int64_t nesting_of(const struct buffer *source)
{
    int64_t depth = 0;
    int64_t deepest = 0;
    for (size_t i = 0; i < source->size && deepest < DEEPEST_NESTING; i++) {
        depth += source->data[i] == '(' || source->data[i] == '{';
        depth -= depth > 0 && (source->data[i] == ')' || source->data[i] == '}');
        deepest = depth > deepest ? depth : deepest;
    }
    return deepest + 1; /* for a return */
}

static const char *find_difference(const struct outcome *hook, const struct outcome *counter,
                                   int64_t nesting)
{
    if (counter->ending == NOT_REWRITTEN)
        return "the counter gave it up";
    for (size_t i = 0; i < hook->note_count && i < counter->note_count; i++) {
        const char *old = buffer_text(&hook->notes[i].text);
        const char *new = buffer_text(&counter->notes[i].text);
        if (strcmp(old, new) != 0) {
            fprintf(stderr, "By the hook:\n%s\nBy the counter:\n%s\n", old, new);
            return "a note's values, lines or names differ";
        }
        if (!counts_agree(hook->notes[i].tally, counter->notes[i].tally.count, nesting))
            return "the counts at a note are too far apart";
    }
    if (hook->ending == OUT_OF_MEMORY || counter->ending == OUT_OF_MEMORY)
        return NULL;
    /* The counter's run has the higher limit, and its count must keep up with the hook's. */
    if (hook->ending == RAN_AWAY)
        return counter->tally.count >= hook->most - hook->tally.upsets ? NULL : "it ran on unpaid";
    if (counter->ending == ENDED && hook->note_count != counter->note_count)
        return "one made more notes";
    return counts_agree(hook->tally, counter->tally.count, nesting)
               ? NULL
               : "the counts are too far apart";
}

struct comparison both_ways_compare(const struct buffer *source, int64_t most)
{
    struct outcome *outcomes = memory_zeroed(2, sizeof *outcomes);
    struct outcome *hook = &outcomes[0];
    struct outcome *counter = &outcomes[1];
    struct buffer chunk = {0};
    hook->most = most;
    counter->most = 2 * most;
    run(source, NULL, hook);
    run(source, &chunk, counter);
    struct comparison comparison = {
        .difference = find_difference(hook, counter, nesting_of(source)),
        .has_compiled = hook->ending != NOT_COMPILED,
        .is_exact = hook->ending == ENDED && hook->tally.upsets == 0,
        .by_hook = hook->tally.count,
        .by_counter = counter->tally.count,
    };
    for (size_t i = 0; i < MOST_NOTES; i++) {
        buffer_finish(&hook->notes[i].text);
        buffer_finish(&counter->notes[i].text);
    }
    buffer_finish(&chunk);
    free(outcomes);
    return comparison;
}

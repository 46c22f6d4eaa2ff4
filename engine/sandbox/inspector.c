#include "engine/sandbox/inspector.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/game/json_view.h"
#include "engine/sandbox/library/lua_value.h"
#include "engine/sandbox/meter.h"

#include <math.h>
#include <stdio.h>

enum { DEEPEST_FRAME = 8, NOTE_SIZE = 256, LARGEST_SHOWN = 2 << 20 };

void inspector_init(struct sandbox *sandbox)
{
    struct report *report = sandbox->seating.report;
    sandbox->inspection = (struct inspection){0};
    if (sandbox->seating.inspects) {
        report->allowance = meter_allowance(&sandbox->seating);
        report->functions = memory_zeroed(REPORT_MAX_FUNCTIONS, sizeof *report->functions);
        buffer_reserve(&report->slips, REPORT_SLIPS_SIZE);
    }
}

/* The innermost frame of the bot's own code. */
static bool find_frame(lua_State *lua, lua_Debug *frame)
{
    for (int level = 0; level < DEEPEST_FRAME && lua_getstack(lua, level, frame); level++)
        if (lua_getinfo(lua, "S", frame) && text_starts_with(frame->source, "=" REPORT_FILE_MARK))
            return true;
    return false;
}

/* A function is known by its file and its first line. NULL if there are too many. */
static struct function_fuel *find_function(struct report *report, const lua_Debug *frame)
{
    const char *path = frame->source + strlen("=" REPORT_FILE_MARK);
    path += *path == '/';
    for (size_t i = 0; i < report->function_count; i++)
        if (report->functions[i].line == frame->linedefined &&
            strcmp(report->functions[i].path, path) == 0)
            return &report->functions[i];
    if (report->function_count == REPORT_MAX_FUNCTIONS)
        return NULL;
    struct function_fuel *function = &report->functions[report->function_count++];
    *function = (struct function_fuel){.line = frame->linedefined};
    snprintf(function->path, sizeof function->path, "%s", path);
    return function;
}

/* Lua names a function by how it was called, which a tail call or a call from C does not show. */
static void learn_name(lua_State *lua, lua_Debug *frame, struct function_fuel *function)
{
    static const char letters[] = "_0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    lua_getinfo(lua, "nf", frame);
    const char *name = lua_topointer(lua, -1) == sandbox_of(lua)->inspection.get_actions
                           ? "getActions"
                           : frame->name;
    lua_pop(lua, 1);
    if (name && name[strspn(name, letters)] == '\0')
        snprintf(function->name, sizeof function->name, "%s", name);
}

void inspector_sample(lua_State *lua)
{
    struct sandbox *sandbox = sandbox_of(lua);
    struct report *report = sandbox->seating.report;
    lua_Debug frame;
    if (sandbox->meter.allowance == 0 || !find_frame(lua, &frame))
        return; /* it is still loading, or the host is at work */
    struct function_fuel *function = find_function(report, &frame);
    if (!function)
        return;
    int64_t spent = report->fuel_spent + sandbox->meter.opening - sandbox->meter.balance;
    function->fuel += spent - sandbox->inspection.attributed;
    sandbox->inspection.attributed = spent;
    if (function->name[0] == '\0')
        learn_name(lua, &frame, function);
}

/* True the first time, while there is room. A slip in a loop must stay cheap. */
static bool is_new(struct inspection *inspection, const char *text)
{
    for (size_t i = 0; i < inspection->slip_count; i++)
        if (strncmp(inspection->slips[i], text, sizeof inspection->slips[i] - 1) == 0)
            return false;
    if (inspection->slip_count == COUNT_OF(inspection->slips))
        return false;
    snprintf(inspection->slips[inspection->slip_count++], sizeof inspection->slips[0], "%s", text);
    return true;
}

static struct suggestion suggest(const char *typed, const char *const names[], size_t count)
{
    struct suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++)
        suggestion_offer(&suggestion, names[i]);
    return suggestion;
}

static void write_note(struct sandbox *sandbox, const char *slip, const char *meant)
{
    char note[NOTE_SIZE];
    if (meant)
        snprintf(note, sizeof note, "%s: did you mean \"%s\"?\n", slip, meant);
    else
        snprintf(note, sizeof note, "%s\n", slip);
    text_append_clean(&sandbox->seating.report->slips, note, strlen(note), REPORT_SLIPS_SIZE);
}

static int first_line_length(const char *text)
{
    const char *newline = memchr(text, '\n', strnlen(text, INSPECTED_TEXT_SIZE));
    return newline ? (int)(newline - text) : INSPECTED_TEXT_SIZE;
}

static struct oddity oddity_of(lua_State *lua, int index)
{
    size_t size;
    const char *text = lua_tolstring(lua, index, &size);
    return text_find_oddity(text, size < INSPECTED_TEXT_SIZE ? size : INSPECTED_TEXT_SIZE);
}

void inspector_note_field(lua_State *lua, int index)
{
    struct sandbox *sandbox = sandbox_of(lua);
    const struct game *game = sandbox->seating.game;
    const char *name = lua_type(lua, index) == LUA_TSTRING ? lua_tostring(lua, index) : NULL;
    lua_Debug frame;
    if (!name || !is_new(&sandbox->inspection, name) || !find_frame(lua, &frame))
        return;
    char slip[NOTE_SIZE];
    lua_getinfo(lua, "l", &frame);
    snprintf(slip, sizeof slip, "%s:%d: gameInfo has no field \"%.*s\"%s", frame.short_src,
             frame.currentline, first_line_length(name), name, oddity_of(lua, index).text);
    write_note(sandbox, slip, suggest(name, game->fields, game->field_count).best);
}

/* A word that is a letter or two out beats a synonym: "fire engin" holds "fire", but is no shot. */
static const char *word_meant(const struct game *game, const char *typed)
{
    struct suggestion nearest = suggest(typed, game->words, game->word_count);
    if (nearest.best && nearest.distance <= 2)
        return nearest.best;
    for (const struct synonym *synonym = game->synonyms; synonym && synonym->typed; synonym++)
        if (strcasestr(typed, synonym->typed))
            return game->words[synonym->word];
    return nearest.best;
}

void inspector_note(struct sandbox *sandbox, const char *slip)
{
    if (is_new(&sandbox->inspection, slip))
        write_note(sandbox, slip, NULL);
}

static void note_word(lua_State *lua, int index)
{
    struct sandbox *sandbox = sandbox_of(lua);
    const char *text = lua_tostring(lua, index);
    if (!is_new(&sandbox->inspection, text))
        return;
    char slip[NOTE_SIZE];
    snprintf(slip, sizeof slip, "the action \"%.*s\" was ignored%s", first_line_length(text), text,
             oddity_of(lua, index).text);
    write_note(sandbox, slip, word_meant(sandbox->seating.game, text));
}

/* Such as {turn = 1}, or {x = 3, y = 4}. */
static bool has_keys_alone(lua_State *lua, int index)
{
    if (!lua_istable(lua, index) || lua_rawlen(lua, index) > 0)
        return false;
    lua_pushnil(lua);
    if (!lua_next(lua, index))
        return false;
    bool is_named = lua_type(lua, -2) == LUA_TSTRING;
    lua_pop(lua, 2);
    return is_named;
}

void inspector_pop_second_result(lua_State *lua)
{
    if (lua_toboolean(lua, -1))
        inspector_note(sandbox_of(lua), "a second returned value was ignored: put the actions in "
                                        "one list, as in return { first, second }");
    lua_pop(lua, 1);
    if (!sandbox_of(lua)->seating.game->takes_values && has_keys_alone(lua, lua_gettop(lua)))
        inspector_note(sandbox_of(lua), "the keys of the returned table were ignored: return a "
                                        "list, as in return { first, second }");
}

void inspector_note_order(lua_State *lua, int index)
{
    struct sandbox *sandbox = sandbox_of(lua);
    size_t most = sandbox->seating.game->max_numbers;
    int type = lua_type(lua, index);
    if (type == LUA_TSTRING) {
        note_word(lua, index);
        return;
    }
    char slip[NOTE_SIZE];
    if (type == LUA_TNUMBER && most == 0 && sandbox->seating.game->word_count > 0)
        snprintf(slip, sizeof slip,
                 "a number among the actions was ignored: this game takes words, such as \"%s\"",
                 sandbox->seating.game->words[0]);
    else if (type != LUA_TNUMBER || most == 0)
        snprintf(slip, sizeof slip,
                 "a %s among the actions was ignored: return one flat list of %s",
                 lua_typename(lua, type), most == 0 ? "strings" : "numbers");
    else if (isfinite(lua_tonumber(lua, index)))
        snprintf(slip, sizeof slip, "some numbers were ignored: an action has at most %zu", most);
    else
        snprintf(slip, sizeof slip,
                 "a number among the actions was ignored: it is infinite or NaN");
    inspector_note(sandbox, slip);
}

void inspector_dissect(struct sandbox *sandbox)
{
    struct report *report = sandbox->seating.report;
    report->decisions = report->actions = report->errors = report->skipped = 0;
    report->fuel_spent = report->fuel_peak = 0;
    report->function_count = 0;
    buffer_truncate(&report->first_error, 0);
    buffer_truncate(&report->slips, 0);
    buffer_truncate(&report->log, 0);
    log_writer_init(&sandbox->log, &report->log, sandbox->log.cap);
    sandbox->inspection = (struct inspection){.get_actions = sandbox->inspection.get_actions};
}

/* What is no plain data is told in words. */
static void write_top_value(struct sandbox *sandbox, struct buffer *out)
{
    lua_State *lua = sandbox->lua;
    int64_t balance = sandbox->meter.balance;
    lua_checkstack(lua, LUA_VALUE_STACK);
    meter_waive_since(sandbox, balance);
    const char *flaw = lua_value_pack(lua, -1, LARGEST_SHOWN, true, &sandbox->chunk);
    struct wire value = wire_open(sandbox->chunk.data, sandbox->chunk.size);
    sandbox->watch.is_in_helper = true;
    if (lua_isnil(lua, -1))
        buffer_append_text(out, "null");
    else if (flaw)
        buffer_format(out, "\"(a value that %s)\"", flaw);
    else
        value_write_json(&value, out);
    sandbox->watch.is_in_helper = false;
}

/* A built-in game's gameInfo is empty until it is read. */
void inspector_note_info(struct sandbox *sandbox)
{
    const struct seating *seating = &sandbox->seating;
    if (seating->game->bridge) {
        write_top_value(sandbox, &seating->report->saw);
        return;
    }
    struct json_view json;
    sandbox->watch.is_in_helper = true;
    game_observe(seating->game, seating->state, seating->seat, seating->game->field_count,
                 json_view_init(&json, &seating->report->saw, JSON_EXACT));
    sandbox->watch.is_in_helper = false;
}

void inspector_note_result(struct sandbox *sandbox)
{
    write_top_value(sandbox, &sandbox->seating.report->returned);
}

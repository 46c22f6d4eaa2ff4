#include "engine/own/describe.h"

#include "engine/base/memory.h"
#include "engine/base/names.h"
#include "engine/base/text.h"
#include "engine/game/rules.h"
#include "engine/own/host.h"
#include "engine/sandbox/library/lua_value.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

enum { USUAL_GAMES = 10, USUAL_STEP_MS = 500, USUAL_SIZE = 10 };

static const char *const members[] = {
    "seats", "start",   "turn",  "view",    "step",         "score",   "moves",
    "draw",  "imagine", "title", "summary", "rules",        "options", "order",
    "games", "limits",  "bots",  "size",    "step_seconds", "keys",
};

/* As enum ranking_order has them. */
static const char *const orders[DESCRIBE_ORDER_COUNT] = {"contest", "rating", "points"};

static bool is_in_name(char letter)
{
    return isalnum((unsigned char)letter) || letter == '_';
}

int describe_find_line(const struct script *script, const char *name)
{
    const char *source = buffer_text(&script->source.text);
    size_t size = strlen(name);
    int line = 1;
    for (const char *at = source; *at; line += *at++ == '\n')
        if (strncmp(at, name, size) == 0 && (at == source || !is_in_name(at[-1])) &&
            strspn(at + size + strspn(at + size, " \t"), "=(") > 0)
            return line;
    return 1;
}

/* Pushes it, and has a fault name its line. */
static int push_member(struct host *host, lua_State *lua, const char *name)
{
    host->lines[HOST_GAME] = describe_find_line(host->script, name);
    lua_settop(lua, HOST_SLOTS);
    lua_pushstring(lua, name);
    return lua_rawget(lua, HOST_GAME);
}

static void check_members(struct host *host, lua_State *lua)
{
    for (lua_pushnil(lua); lua_next(lua, HOST_GAME); lua_pop(lua, 1)) {
        struct suggestion nearest = {lua_type(lua, -2) == LUA_TSTRING ? lua_tostring(lua, -2)
                                                                      : "?"};
        bool is_known = false;
        for (size_t i = 0; i < COUNT_OF(members); i++) {
            suggestion_offer(&nearest, members[i]);
            is_known |= strcmp(nearest.typed, members[i]) == 0;
        }
        if (is_known)
            continue;
        host->lines[HOST_GAME] = describe_find_line(host->script, nearest.typed);
        if (nearest.best)
            host_fail(host, "a game has no member \"%.60s\"; did you mean \"%s\"?", nearest.typed,
                      nearest.best);
        host_fail(host, "a game has no member \"%.60s\"; make it a local", nearest.typed);
    }
    for (int slot = HOST_START; slot <= HOST_SLOTS; slot++) {
        int type = push_member(host, lua, host_names[slot]);
        if (type != LUA_TFUNCTION && (type != LUA_TNIL || slot <= HOST_SCORE))
            host_fail(host, "the game's \"%s\" must be a function", host_names[slot]);
    }
}

/* The value on top. It is NULL unless it is text with nothing unclean in it. */
static const char *clean_text(lua_State *lua, int index, size_t most)
{
    size_t size = 0;
    const char *text =
        lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    return text && size <= most && text_is_clean(text, size) ? text : NULL;
}

static void put_text(struct host *host, const char *name, size_t most, struct buffer *out)
{
    lua_State *lua = host->sandbox->lua;
    const char *text = push_member(host, lua, name) == LUA_TNIL ? "" : clean_text(lua, -1, most);
    bool is_line = most == DESCRIBE_MAX_LINE;
    if (!text || (is_line && strchr(text, '\n')))
        host_fail(host, "\"%s\" must be %s text, of at most %zu bytes", name,
                  is_line ? "one line of" : "plain", most);
    wire_put_text(out, text);
}

/* The value on top, or `usual` for nil. */
static double read_number(struct host *host, const char *name, double usual, double least,
                          double most)
{
    lua_State *lua = host->sandbox->lua;
    double number = lua_isnil(lua, -1)                 ? usual
                    : lua_type(lua, -1) == LUA_TNUMBER ? lua_tonumber(lua, -1)
                                                       : NAN;
    bool is_whole = least == 1;
    if (!(number >= least && number <= most) || (is_whole && number != floor(number)))
        host_fail(host, "%s must be a %snumber from %g to %g", name, is_whole ? "whole " : "",
                  least, most);
    return number;
}

static void put_seats(struct host *host, lua_State *lua, struct buffer *out)
{
    bool is_range = push_member(host, lua, "seats") == LUA_TTABLE;
    double seats[2];
    for (int i = 0; i < 2; i++) {
        if (is_range)
            lua_rawgeti(lua, HOST_SLOTS + 1, i + 1);
        seats[i] = read_number(host, "\"seats\", or each of {least, most},", 0, 1, GAME_MAX_SEATS);
        wire_put_unsigned(out, (uint64_t)seats[i]);
    }
    if (seats[0] > seats[1])
        host_fail(host, "\"seats\" must be {least, most}, in that order");
}

static void put_order(struct host *host, lua_State *lua, struct buffer *out)
{
    bool is_given = push_member(host, lua, "order") != LUA_TNIL;
    const char *name = clean_text(lua, -1, DESCRIBE_MAX_LINE);
    size_t order = 0;
    for (size_t i = 0; name && i < COUNT_OF(orders); i++)
        order = strcmp(name, orders[i]) == 0 ? i + 1 : order;
    if (is_given && order == 0)
        host_fail(host, "\"order\" must be \"contest\", \"rating\" or \"points\"");
    wire_put_unsigned(out, order);
}

static int by_text(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Leaves the member on top, and gives its keys in order. They last as long as it does. */
static size_t list_keys(struct host *host, const char *name, const char *keys[], size_t most)
{
    lua_State *lua = host->sandbox->lua;
    size_t count = 0;
    int type = push_member(host, lua, name);
    if (type == LUA_TNIL)
        return 0;
    bool is_sound = type == LUA_TTABLE;
    for (lua_pushnil(lua); is_sound && lua_next(lua, -2); lua_pop(lua, 1))
        is_sound = count < most && (keys[count++] = clean_text(lua, -2, RULES_MAX_NAME)) &&
                   !strpbrk(keys[count - 1], "\n\t");
    if (!is_sound)
        host_fail(host, "\"%s\" must be a table with up to %zu short names as its keys", name,
                  most);
    qsort(keys, count, sizeof *keys, by_text);
    return count;
}

static int push_entry(lua_State *lua, const char *key)
{
    lua_settop(lua, HOST_SLOTS + 1);
    lua_pushstring(lua, key);
    return lua_rawget(lua, -2);
}

static void put_stage(struct host *host, lua_State *lua, struct buffer *out)
{
    const char *keys[128];
    double size[2] = {USUAL_SIZE, USUAL_SIZE};
    int type = push_member(host, lua, "size");
    for (int i = 0; i < 2 && type != LUA_TNIL; i++) {
        if (type == LUA_TTABLE)
            lua_rawgeti(lua, HOST_SLOTS + 1, i + 1);
        else
            lua_pushnil(lua);
        size[i] = read_number(host, "each of \"size\", {width, height},", 0, 0.001, 1e6);
    }
    struct buffer *json = &host->last_view; /* a describing host has no other use for it */
    buffer_truncate(json, 0);
    buffer_format(json, "{\"size\":[%.15g,%.15g],\"keys\":{", size[0], size[1]);
    for (size_t i = 0, count = list_keys(host, "keys", keys, COUNT_OF(keys)); i < count; i++) {
        push_entry(lua, keys[i]);
        const char *flaw = lua_value_pack(lua, -1, DESCRIBE_MAX_LINE, true, &host->scratch);
        if (flaw)
            host_fail(host, "the action of the key \"%s\" %s", keys[i], flaw);
        struct wire in = wire_open(host->scratch.data, host->scratch.size);
        buffer_append_text(json, i > 0 ? "," : "");
        value_write_json_text(keys[i], strlen(keys[i]), json);
        buffer_append_byte(json, ':');
        value_write_json(&in, json);
    }
    buffer_append_text(json, "}}");
    wire_put_buffer(out, json);
}

static void put_options(struct host *host, lua_State *lua, struct buffer *out)
{
    const char *keys[GAME_MAX_OPTIONS];
    size_t count = list_keys(host, "options", keys, COUNT_OF(keys));
    wire_put_unsigned(out, count);
    for (size_t i = 0; i < count; i++) {
        int type = push_entry(lua, keys[i]);
        if (type == LUA_TNUMBER && isfinite(lua_tonumber(lua, -1)))
            lua_tostring(lua, -1);
        else if (type == LUA_TBOOLEAN)
            lua_pushstring(lua, lua_toboolean(lua, -1) ? "true" : "false");
        const char *preset = clean_text(lua, -1, RULES_MAX_DOCUMENT);
        if (!preset || !*keys[i] || strpbrk(keys[i], "= "))
            host_fail(host,
                      "the option \"%s\" must have a plain name, and a number, a boolean or "
                      "a text as its default",
                      keys[i]);
        wire_put_text(out, keys[i]);
        wire_put_unsigned(out, type == LUA_TNUMBER    ? OPTION_NUMBER
                               : type == LUA_TBOOLEAN ? OPTION_FLAG
                                                      : OPTION_TEXT);
        wire_put_text(out, preset);
    }
}

static void put_limits(struct host *host, lua_State *lua, struct buffer *out)
{
    const char *keys[SCRIPT_MAX_LIMITS];
    size_t count = list_keys(host, "limits", keys, COUNT_OF(keys));
    wire_put_unsigned(out, count);
    for (size_t i = 0; i < count; i++) {
        struct limits limits;
        struct error error;
        int is_whole;
        push_entry(lua, keys[i]);
        lua_Integer value = lua_tointegerx(lua, -1, &is_whole);
        if (!limits_set(&limits, keys[i], is_whole ? value : -1, &error))
            host_fail(host, "limits: %.400s", error.message);
        wire_put_text(out, keys[i]);
        wire_put_signed(out, value);
    }
}

static void put_bots(struct host *host, lua_State *lua, struct buffer *out)
{
    const char *keys[SCRIPT_MAX_BOTS];
    size_t count = list_keys(host, "bots", keys, COUNT_OF(keys));
    wire_put_unsigned(out, count);
    for (size_t i = 0; i < count; i++) {
        struct name name;
        struct error error;
        push_entry(lua, keys[i]);
        const char *source = clean_text(lua, -1, SCRIPT_MAX_SOURCE);
        if (!name_parse(&name, keys[i], &error))
            host_fail(host, "bots: %.400s", error.message);
        if (!source)
            host_fail(host, "the bot %s must be its source, as a text such as [[ ... ]]", keys[i]);
        wire_put_text(out, name.text);
        wire_put_text(out, source);
    }
}

static void describe(struct host *host, lua_State *lua, void *out)
{
    check_members(host, lua);
    put_text(host, "title", DESCRIBE_MAX_LINE, out);
    put_text(host, "summary", DESCRIBE_MAX_LINE, out);
    put_text(host, "rules", SCRIPT_MAX_SOURCE, out);
    put_seats(host, lua, out);
    put_order(host, lua, out);
    push_member(host, lua, "games");
    wire_put_unsigned(out,
                      (uint64_t)read_number(host, "\"games\"", USUAL_GAMES, 1, DESCRIBE_MAX_GAMES));
    push_member(host, lua, "step_seconds");
    wire_put_unsigned(
        out, (uint64_t)lround(1000 * read_number(host, "\"step_seconds\"", USUAL_STEP_MS / 1000.0,
                                                 0.001, DESCRIBE_MAX_STEP_MS / 1000.0)));
    for (int slot = HOST_MOVES; slot <= HOST_IMAGINE; slot++)
        wire_put_unsigned(out, lua_isfunction(lua, slot));
    put_stage(host, lua, out);
    put_options(host, lua, out);
    put_limits(host, lua, out);
    put_bots(host, lua, out);
}

void describe_script(const struct job *job, struct result *result)
{
    struct stream stream;
    stream_init(&stream, "", STREAM_GAME);
    struct host *host = host_load(&job->setting->rules, &stream);
    *result = (struct result){0};
    if (!host_do(host, describe, &result->log))
        text_append_clean(&result->flaw, host->fault.data, host->fault.size, ERROR_MESSAGE_SIZE);
    result->has_spoilt_worker = host->was_interrupted;
    host->lines[HOST_GAME] = 0;
}

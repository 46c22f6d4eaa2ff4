/* The four functions of the string library that take a pattern. */
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/library/matcher.h"
#include "engine/sandbox/meter.h"

enum { CALL_FUEL = 5, MATCH_FUEL = 2, REPLACEMENT_FUEL = 5 };

/* Of a search with no pattern. A single character is far quicker to look for. */
enum { PLAIN_BYTES_PER_FUEL = 4, SINGLE_BYTES_PER_FUEL = 16 };

/* The arguments, and for gmatch the upvalues. */
enum { TEXT = 1, PATTERN, START, IS_PLAIN };
enum { REPLACEMENT = 3, MOST_REPLACEMENTS };
enum { LAST_END = 4 };

struct span {
    const char *start, *end; /* with no end, there was no match */
};

static void open_matcher(struct matcher *matcher, lua_State *lua)
{
    matcher_init(matcher, lua, TEXT, PATTERN);
    meter_charge(lua, CALL_FUEL);
}

/* Counted from 0. It may be past the end, where nothing matches. */
static lua_Integer check_start(const struct matcher *matcher)
{
    lua_Integer size = matcher->text_end - matcher->text;
    lua_Integer position = luaL_optinteger(matcher->lua, START, 1);
    if (position < 0)
        return position < -size ? 0 : size + position;
    return position - (position > 0);
}

static bool take_anchor(struct matcher *matcher)
{
    bool is_anchored = *matcher->pattern == '^';
    matcher->pattern += is_anchored;
    return is_anchored;
}

/* The first match from `start` on, but not an empty one where the last one ended. */
static struct span search(struct matcher *matcher, lua_Integer start, bool is_anchored,
                          const char *last_end)
{
    struct span found = {0};
    for (; start <= matcher->text_end - matcher->text; start++) {
        found.start = matcher->text + start;
        found.end = matcher_try(matcher, found.start);
        found.end = found.end == last_end ? NULL : found.end;
        if (found.end || is_anchored)
            break;
    }
    matcher_pay(matcher);
    return found;
}

static struct span search_plainly(const struct matcher *matcher, lua_Integer start)
{
    ptrdiff_t size = matcher->pattern_end - matcher->pattern;
    ptrdiff_t left = matcher->text_end - matcher->text - start;
    if (left < 0)
        return (struct span){0};
    const char *from = matcher->text + start;
    const char *found = memmem(from, (size_t)left, matcher->pattern, (size_t)size);
    int64_t looked_at = size + (found ? found - from : left);
    meter_charge(matcher->lua,
                 looked_at / (size == 1 ? SINGLE_BYTES_PER_FUEL : PLAIN_BYTES_PER_FUEL));
    return (struct span){found, found ? found + size : NULL};
}

static bool is_special(char character)
{
    return character != '\0' && strchr("^$*+?.([%-", character);
}

static struct span search_once(struct matcher *matcher, lua_Integer start, bool is_plain)
{
    const char *special = matcher->pattern;
    while (!is_plain && special < matcher->pattern_end && !is_special(*special))
        special++;
    meter_tally(matcher->lua, (special - matcher->pattern) / PLAIN_BYTES_PER_FUEL);
    if (is_plain || special == matcher->pattern_end)
        return search_plainly(matcher, start);
    return search(matcher, start, take_anchor(matcher), NULL);
}

/* From 0. In a pattern with no captures, the first is the whole match. */
static void push_capture(const struct matcher *matcher, int index, struct span match)
{
    lua_State *lua = matcher->lua;
    struct capture capture = {CAPTURE_CLOSED, match.start, match.end};
    if (index < matcher->capture_count)
        capture = matcher->captures[index];
    else if (index > 0)
        luaL_error(lua, "invalid capture index %%%d", index + 1);

    if (capture.kind == CAPTURE_OPEN)
        luaL_error(lua, "unfinished capture");
    else if (capture.kind == CAPTURE_POSITION)
        lua_pushinteger(lua, capture.start - matcher->text + 1);
    else
        lua_pushlstring(lua, capture.start, (size_t)(capture.end - capture.start));
}

/* Gives how many it has pushed. */
static int push_captures(const struct matcher *matcher, struct span match, int fewest)
{
    int count = matcher->capture_count > fewest ? matcher->capture_count : fewest;
    luaL_checkstack(matcher->lua, count, "too many captures");
    meter_tally(matcher->lua, (int64_t)count * MATCH_FUEL);
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, match);
    return count;
}

static int push_nil(lua_State *lua)
{
    lua_pushnil(lua);
    return 1;
}

int library_find(lua_State *lua)
{
    struct matcher matcher;
    open_matcher(&matcher, lua);
    struct span match = search_once(&matcher, check_start(&matcher), lua_toboolean(lua, IS_PLAIN));
    if (!match.end)
        return push_nil(lua);
    lua_pushinteger(lua, match.start - matcher.text + 1);
    lua_pushinteger(lua, match.end - matcher.text);
    return 2 + push_captures(&matcher, match, 0);
}

int library_match(lua_State *lua)
{
    struct matcher matcher;
    open_matcher(&matcher, lua);
    struct span match = search_once(&matcher, check_start(&matcher), false);
    return match.end ? push_captures(&matcher, match, 1) : push_nil(lua);
}

static int next_match(lua_State *lua)
{
    struct matcher matcher;
    matcher_init(&matcher, lua, lua_upvalueindex(TEXT), lua_upvalueindex(PATTERN));
    struct span match = search(&matcher, lua_tointeger(lua, lua_upvalueindex(START)), false,
                               lua_touserdata(lua, lua_upvalueindex(LAST_END)));
    if (!match.end)
        return 0;
    lua_pushinteger(lua, match.end - matcher.text);
    lua_replace(lua, lua_upvalueindex(START));
    lua_pushlightuserdata(lua, (void *)match.end);
    lua_replace(lua, lua_upvalueindex(LAST_END));
    return push_captures(&matcher, match, 1);
}

int library_gmatch(lua_State *lua)
{
    struct matcher matcher;
    open_matcher(&matcher, lua);
    lua_Integer start = check_start(&matcher);
    lua_settop(lua, PATTERN);
    lua_pushinteger(lua, start);
    lua_pushnil(lua);
    lua_pushcclosure(lua, next_match, LAST_END);
    return 1;
}

static void add_span(luaL_Buffer *out, const char *start, const char *end)
{
    luaL_addlstring(out, start, (size_t)(end - start));
}

/* The replacement is a string, in which %0 to %9 and %% stand for something. */
static void add_template(const struct matcher *matcher, struct span match, luaL_Buffer *out)
{
    lua_State *lua = matcher->lua;
    size_t size;
    const char *at = lua_tolstring(lua, REPLACEMENT, &size);
    const char *end = at + size;
    for (const char *sign; (sign = memchr(at, '%', (size_t)(end - at))); at = sign + 2) {
        meter_tally(lua, MATCH_FUEL);
        add_span(out, at, sign);
        if (sign[1] == '%') {
            luaL_addchar(out, '%');
        } else if (sign[1] == '0') {
            add_span(out, match.start, match.end);
        } else if (sign[1] >= '1' && sign[1] <= '9') {
            push_capture(matcher, sign[1] - '1', match);
            luaL_addvalue(out);
        } else {
            luaL_error(lua, "invalid use of '%%' in replacement string");
        }
    }
    add_span(out, at, end);
}

/* The replacement is a function or a table. Its nil or false keeps the match. */
static void add_answer(const struct matcher *matcher, struct span match, luaL_Buffer *out)
{
    lua_State *lua = matcher->lua;
    if (lua_istable(lua, REPLACEMENT)) {
        push_capture(matcher, 0, match);
        lua_gettable(lua, REPLACEMENT);
    } else {
        lua_pushvalue(lua, REPLACEMENT);
        lua_call(lua, push_captures(matcher, match, 1), 1);
    }
    if (lua_isstring(lua, -1)) {
        luaL_addvalue(out);
        return;
    }
    if (lua_toboolean(lua, -1))
        luaL_error(lua, "invalid replacement value (a %s)", luaL_typename(lua, -1));
    lua_pop(lua, 1);
    add_span(out, match.start, match.end);
}

int library_gsub(lua_State *lua)
{
    struct matcher matcher;
    open_matcher(&matcher, lua);
    lua_Integer most = luaL_optinteger(lua, MOST_REPLACEMENTS, LUA_MAXINTEGER);
    bool is_template = lua_isstring(lua, REPLACEMENT);
    luaL_argexpected(
        lua, is_template || lua_istable(lua, REPLACEMENT) || lua_isfunction(lua, REPLACEMENT),
        REPLACEMENT, "string/function/table");
    bool is_anchored = take_anchor(&matcher);
    if (is_anchored && most > 1)
        most = 1;

    luaL_Buffer out;
    luaL_buffinit(lua, &out);
    const char *done = matcher.text;
    lua_Integer count = 0;
    for (; count < most; count++) {
        struct span match = search(&matcher, done - matcher.text, is_anchored, count ? done : NULL);
        if (!match.end)
            break;
        meter_tally(lua, REPLACEMENT_FUEL);
        add_span(&out, done, match.start);
        (is_template ? add_template : add_answer)(&matcher, match, &out);
        done = match.end;
    }
    if (count == 0) {
        lua_pushvalue(lua, TEXT);
    } else {
        add_span(&out, done, matcher.text_end);
        luaL_pushresult(&out);
    }
    lua_pushinteger(lua, count);
    return 2;
}

/* The string and utf8 libraries. A new string is paid for as memory; the guards charge the rest. */
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"
#include "engine/sandbox/vm/layout.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

enum {
    CALL_FUEL = 5,
    CONVERSION_FUEL = 30,
    MAPPED_BYTES_PER_FUEL = 4,
    OFFSET_BYTES_PER_FUEL = 2,
    SCANNED_BYTES_PER_FUEL = 256, /* by strlen and the like */
};

static int64_t check_size(lua_State *lua, int index)
{
    size_t size;
    luaL_checklstring(lua, index, &size);
    return (int64_t)size;
}

/* Where an optional position points, counted from 0 and kept within the string. */
static int64_t optional_offset(lua_State *lua, int index, int64_t preset, int64_t size)
{
    lua_Integer position = luaL_optinteger(lua, index, preset);
    if (position < 0)
        return position < -size ? 0 : size + position;
    return position > size ? size : position - (position > 0);
}

static int charge_for_subject(lua_State *lua)
{
    meter_charge(lua, CALL_FUEL + check_size(lua, 1));
    return library_call_stock(lua);
}

static int charge_for_mapping(lua_State *lua)
{
    meter_charge(lua, check_size(lua, 1) / MAPPED_BYTES_PER_FUEL);
    return library_call_stock(lua);
}

/* There are never more results than the string has bytes, so paying afterwards is safe. */
static int charge_for_results(lua_State *lua)
{
    int count = library_call_stock(lua);
    meter_charge(lua, count);
    return count;
}

static void settle_nans(lua_State *lua)
{
    for (int i = lua_gettop(lua); i > 0; i--)
        vm_settle_nan(vm_at(lua, i));
}

static int string_pack(lua_State *lua)
{
    settle_nans(lua);
    return charge_for_subject(lua);
}

/* A z looks for the end of a string, and if there is none it has made nothing to pay for. */
static int string_unpack(lua_State *lua)
{
    if (strchr(luaL_checkstring(lua, 1), 'z'))
        meter_charge(lua, check_size(lua, 2) / SCANNED_BYTES_PER_FUEL);
    return charge_for_subject(lua);
}

static int string_rep(lua_State *lua)
{
    double piece = (double)check_size(lua, 1);
    lua_Integer count = luaL_checkinteger(lua, 2);
    double separator = lua_isnoneornil(lua, 3) ? 0 : (double)check_size(lua, 3);
    if (count > 0)
        meter_check_string(sandbox_of(lua), lua, (piece + separator) * (double)count - separator);
    meter_charge(lua, count / 2);
    return library_call_stock(lua);
}

/* Replaces an argument that %s or %p would show as an address. */
static void hide_address(lua_State *lua, int argument, char conversion)
{
    int type = lua_type(lua, argument);
    if (conversion == 's' && type >= LUA_TTABLE)
        library_push_text(lua, argument, NULL);
    else if (conversion == 'p' && type >= LUA_TSTRING)
        library_push_identity(lua, argument);
    else if (conversion == 'p' && type != LUA_TNONE)
        lua_pushliteral(lua, "(null)");
    else
        return;
    lua_replace(lua, argument);
}

/* %p is passed on as %s, but unlike that it takes no precision. */
static void check_pointer_form(lua_State *lua, const char *form, size_t size)
{
    if (memchr(form, '.', size))
        luaL_error(lua, "invalid conversion specification: '%%%sp'",
                   lua_pushlstring(lua, form, size));
}

static void turn_into_s(lua_State *lua, size_t at)
{
    size_t size;
    const char *format = lua_tolstring(lua, 1, &size);
    luaL_Buffer copy;
    char *text = luaL_buffinitsize(lua, &copy, size);
    memcpy(text, format, size);
    text[at] = 's';
    luaL_pushresultsize(&copy, size);
    lua_replace(lua, 1);
}

/* A %s measures all of its string, whatever it keeps, and a %f works out every digit. */
static int64_t price_of_conversion(lua_State *lua, int argument, char conversion)
{
    int exponent = 0;
    if (conversion == 's' && lua_type(lua, argument) == LUA_TSTRING)
        return CONVERSION_FUEL + (int64_t)lua_rawlen(lua, argument) / SCANNED_BYTES_PER_FUEL;
    if (conversion == 'f')
        frexp(lua_tonumber(lua, argument), &exponent);
    return CONVERSION_FUEL + (exponent > DBL_MANT_DIG ? exponent : 0);
}

static int string_format(lua_State *lua)
{
    size_t size = (size_t)check_size(lua, 1);
    meter_charge(lua, CALL_FUEL + (int64_t)size / 4);
    settle_nans(lua);
    int argument = 1;
    for (size_t at = 0; at < size && argument < lua_gettop(lua); at++) {
        const char *format = lua_tostring(lua, 1);
        if (format[at] != '%' || format[++at] == '%')
            continue;
        size_t start = at;
        at += strspn(format + at, "-+ #0123456789.");
        char conversion = format[at];
        if (conversion == 'p')
            check_pointer_form(lua, format + start, at - start);
        meter_charge(lua, price_of_conversion(lua, ++argument, conversion));
        hide_address(lua, argument, conversion);
        if (conversion == 'p')
            turn_into_s(lua, at);
    }
    return library_call_stock(lua);
}

/* Not dump: bytecode is not checked by Lua. */
const struct allowed library_string[] = {
    {"byte", charge_for_results},
    {"char", library_charge_for_list},
    {"find", library_find},
    {"format", string_format},
    {"gmatch", library_gmatch},
    {"gsub", library_gsub},
    {"len", NULL},
    {"lower", charge_for_mapping},
    {"match", library_match},
    {"pack", string_pack},
    {"packsize", charge_for_subject},
    {"rep", string_rep},
    {"reverse", charge_for_mapping},
    {"sub", NULL},
    {"unpack", string_unpack},
    {"upper", charge_for_mapping},
    {NULL, NULL},
};

/* Arithmetic on a string reads it as a number, for which tolls.c charges. */
const struct allowed library_string_metatable[] = {
    {"__add", NULL}, {"__sub", NULL},  {"__mul", NULL}, {"__mod", NULL}, {"__pow", NULL},
    {"__div", NULL}, {"__idiv", NULL}, {"__unm", NULL}, {NULL, NULL},
};

static int utf8_len(lua_State *lua)
{
    int64_t size = check_size(lua, 1);
    meter_charge(lua, (optional_offset(lua, 3, -1, size) - optional_offset(lua, 2, 1, size)) / 2);
    return library_call_stock(lua);
}

/* Charged by how far it went, since in damaged text one character can be any length. */
static int utf8_offset(lua_State *lua)
{
    int64_t size = check_size(lua, 1);
    lua_Integer count = luaL_checkinteger(lua, 2);
    int64_t start = optional_offset(lua, 3, count >= 0 ? 1 : size + 1, size);
    int results = library_call_stock(lua);
    int64_t end = !lua_isnil(lua, -1) ? lua_tointeger(lua, -1) - 1 : count > 0 ? size : 0;
    meter_charge(lua, llabs(end - start) / OFFSET_BYTES_PER_FUEL);
    return results;
}

static int utf8_char(lua_State *lua)
{
    meter_charge(lua, (int64_t)CALL_FUEL * lua_gettop(lua));
    return library_call_stock(lua);
}

/* Lua first passes over the rest of the last character, which in damaged text can be any length. */
static int next_code(lua_State *lua)
{
    uint64_t size = (uint64_t)check_size(lua, 1);
    uint64_t start = (uint64_t)lua_tointeger(lua, 2);
    uint64_t end = start;
    for (const char *text = lua_tostring(lua, 1); end < size && (text[end] & 0xc0) == 0x80;)
        end++;
    meter_charge(lua, LIBRARY_STEP_FUEL + (int64_t)(end - start) / OFFSET_BYTES_PER_FUEL);
    return library_call_stock(lua);
}

static int utf8_codes(lua_State *lua)
{
    library_call_stock(lua); /* ..., iterator, text, 0 */
    lua_pushvalue(lua, -3);
    lua_pushcclosure(lua, next_code, 1);
    lua_replace(lua, -4);
    return 3;
}

const struct allowed library_utf8[] = {
    {"char", utf8_char},   {"charpattern", NULL}, {"codepoint", charge_for_results},
    {"codes", utf8_codes}, {"len", utf8_len},     {"offset", utf8_offset},
    {NULL, NULL},
};

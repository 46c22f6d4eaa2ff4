#include "engine/sandbox/numerals.h"

#include "engine/sandbox/meter.h"
#include "engine/sandbox/watchdog.h"

enum { NUMERAL_FUEL = 10 };

static volatile bool was_called;

/* The linker's --wrap asks for these two names. */
size_t read_stock(const char *text, void *value) __asm__("__real_luaO_str2num");
size_t read_metered(const char *text, void *value) __asm__("__wrap_luaO_str2num");

/* Nothing is running while the compiler reads the numerals in a bot's source, which are free. */
__attribute__((used)) size_t read_metered(const char *text, void *value)
{
    struct sandbox *sandbox = watchdog_watched();
    lua_Debug frame;
    was_called = true;
    if (sandbox && lua_getstack(sandbox->lua, 0, &frame))
        meter_charge_anywhere(sandbox, NUMERAL_FUEL + (int64_t)strlen(text));
    return read_stock(text, value);
}

bool numerals_are_metered(lua_State *lua)
{
    was_called = false;
    lua_stringtonumber(lua, "not a number");
    return was_called;
}

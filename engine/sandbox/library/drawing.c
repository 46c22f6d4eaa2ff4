#include "engine/sandbox/library/drawing.h"

#include "engine/base/memory.h"
#include "engine/sandbox/library/library.h"
#include "engine/sandbox/meter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define NO_COLOUR "-"
#define COLOUR_LETTERS "#0123456789abcdefghijklmnopqrstuvwxyzABCDEF"

enum { SHAPE_FUEL = 20, LONGEST_TEXT = SHAPE_TEXT_SIZE / 4, LINE_SIZE = 256 };

static const double FARTHEST = 1e6;

static const struct kind {
    const char *name;
    int number_count;
} kinds[] = {{"line", 4}, {"circle", 3}, {"text", 2}};

static long check_hundredths(lua_State *lua, int argument)
{
    return lround(fmax(-FARTHEST, fmin(luaL_checknumber(lua, argument), FARTHEST)) * 100);
}

static const char *check_colour(lua_State *lua, int argument)
{
    if (lua_isnoneornil(lua, argument))
        return NO_COLOUR;
    size_t size;
    const char *colour = luaL_checklstring(lua, argument, &size);
    luaL_argcheck(lua,
                  size > 0 && size < SHAPE_COLOUR_SIZE && strspn(colour, COLOUR_LETTERS) == size,
                  argument, "expected a colour such as \"red\" or \"#ff8800\"");
    return colour;
}

/* All that a bot could notice comes before the test for room, so the cap cannot change a match. */
static int draw(lua_State *lua, const struct kind *kind, bool has_text)
{
    struct sandbox *sandbox = sandbox_of(lua);
    long numbers[4] = {0};
    meter_charge(lua, SHAPE_FUEL);
    for (int i = 0; i < kind->number_count; i++)
        numbers[i] = check_hundredths(lua, i + 1);
    const char *colour = check_colour(lua, kind->number_count + has_text + 1);
    if (has_text)
        luaL_checkany(lua, kind->number_count + 1);
    const char *text = has_text ? library_push_text(lua, kind->number_count + 1, NULL) : "";
    if (sandbox->drawings.is_cut)
        return 0;

    size_t length = strnlen(text, LONGEST_TEXT);
    const char *newline = memchr(text, '\n', length);
    char line[LINE_SIZE];
    int size = snprintf(line, sizeof line, "%s %ld %ld %ld %ld %s %.*s\n", kind->name, numbers[0],
                        numbers[1], numbers[2], numbers[3], colour,
                        (int)(newline ? (size_t)(newline - text) : length), text);
    log_write(&sandbox->drawings, sandbox->step, line, (size_t)size);
    return 0;
}

static int draw_line(lua_State *lua)
{
    return draw(lua, &kinds[0], false);
}

static int draw_circle(lua_State *lua)
{
    return draw(lua, &kinds[1], false);
}

static int draw_text(lua_State *lua)
{
    return draw(lua, &kinds[2], true);
}

void drawing_install(lua_State *lua)
{
    helper_register(lua, "drawLine", draw_line);
    helper_register(lua, "drawCircle", draw_circle);
    helper_register(lua, "drawText", draw_text);
}

static bool parse_shape(char *line, struct drawn_shape *shape)
{
    const char *name = strsep(&line, " ");
    *shape = (struct drawn_shape){0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].name, name) == 0)
            *shape = (struct drawn_shape){kinds[i].name, kinds[i].number_count};
    for (size_t i = 0; i < COUNT_OF(shape->numbers) && line; i++)
        shape->numbers[i] = (double)strtol(line, &line, 10) / 100;
    if (!shape->kind || !line || *line != ' ')
        return false;
    const char *colour = ++line;
    line = strchr(colour, ' ');
    if (!line)
        return false;
    snprintf(shape->colour, sizeof shape->colour, "%.*s", (int)strspn(colour, COLOUR_LETTERS),
             colour);
    snprintf(shape->text, sizeof shape->text, "%s", line + 1);
    return true;
}

bool drawing_next_shape(const char **text, size_t *size, struct drawn_shape *shape)
{
    const char *newline = memchr(*text, '\n', *size);
    if (!newline)
        return false;
    char line[LINE_SIZE + SHAPE_TEXT_SIZE];
    snprintf(line, sizeof line, "%.*s", (int)(newline - *text), *text);
    *size -= (size_t)(newline + 1 - *text);
    *text = newline + 1;
    return parse_shape(line, shape);
}

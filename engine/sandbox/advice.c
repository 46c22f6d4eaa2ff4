#include "engine/sandbox/advice.h"

#include "engine/base/memory.h"
#include "engine/base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LEFT_OUT(name, instead)                                                                    \
    {                                                                                              \
        name, " (" name " is left out of the sandbox: " instead ")"                                \
    }
#define BY_REQUIRE "take other files with require, as in require \"lib.aim\""

/* These names are simply nil, so that `if os then` works as it does in any other Lua. */
static const struct {
    const char *name;
    const char *advice;
} missing[] = {
    LEFT_OUT("os", "use fuel() in place of a clock, and math.random needs no seeding"),
    LEFT_OUT("io", "use print, which writes to the bot's log"),
    LEFT_OUT("package", BY_REQUIRE),
    LEFT_OUT("dofile", BY_REQUIRE),
    LEFT_OUT("loadfile", BY_REQUIRE),
    LEFT_OUT("load", "write the code as a function"),
    LEFT_OUT("loadstring", "write the code as a function"),
    LEFT_OUT("debug", "use print; errors are logged with a traceback"),
    LEFT_OUT("warn", "use print"),
    {"require", " (no module came with this bot: name each in quotes, as in require \"lib.aim\")"},
    {"dump", " (string.dump is left out of the sandbox: keep the function itself)"},
    {"close", " (coroutine.close is left out of the sandbox: just drop the coroutine)"},
    {"simulate", " (this game has no forward model)"},
    {"unpack", " (in Lua 5.4 it is table.unpack)"},
    {"atan2", " (in Lua 5.4 it is math.atan(y, x))"},
    {"pow", " (in Lua 5.4 it is x ^ y)"},
    {"Math", " (Math is JavaScript: Lua has math)"},
    {"console", " (console is JavaScript: Lua has print)"},
    {"push", " (push is JavaScript: in Lua, table.insert(list, value))"},
    {"length", " (length is JavaScript: in Lua, #list)"},
};

const char *advice_on_error(const char *message, size_t size)
{
    /* Lua writes: attempt to index a nil value (global 'os') */
    static const char lead[] = "a nil value (";
    const char *found = memmem(message, size, lead, strlen(lead));
    char name[16];
    if (!found || sscanf(found + strlen(lead), "%*8[a-z] '%15[^']'", name) != 1)
        return NULL;
    for (size_t i = 0; i < COUNT_OF(missing); i++)
        if (strcmp(missing[i].name, name) == 0)
            return missing[i].advice;
    return NULL;
}

/* For what an editor, or the way from a web page, has done to code that may be sound. */
static const char *advice_on_saving(const char *source, const char *message)
{
    if (text_starts_with(source, "{\\rtf"))
        return " (this is rich text, RTF: save the file as plain text)";
    if (source[strspn(source, " \t\n")] == '<')
        return " (this is a web page, HTML, and not Lua: download the raw file, or copy the code "
               "out of the page)";
    if (source[0] == '\033' || strstr(message, "near '<\\27>'"))
        return " (the file has a terminal's colour codes in it)";
    if (strstr(message, "near '`'") && strstr(source, "```"))
        return " (remove the ``` lines, which are Markdown)";
    /* Lua shows a character by the number of its first byte: near '<\226>' */
    static const char lead[] = "near '<\\";
    const char *found = strstr(message, lead);
    if (found && strtol(found + strlen(lead), NULL, 10) >= 0x80)
        return " (only strings and comments may go beyond ASCII: look for accents, or the curly "
               "quotes, dashes and no-break spaces that word processors put in)";
    return NULL;
}

const char *advice_on_syntax(const char *source, const char *message)
{
    const char *on_saving = advice_on_saving(source, message);
    if (on_saving)
        return on_saving;
    static const char *const javascript[] = {
        ") {\n", "){\n", "var ", "let ", "&&", "||", "!=", "===", ".push(", "\n//", "Math.",
    };
    int signs = 0;
    for (size_t i = 0; i < COUNT_OF(javascript); i++)
        signs += strstr(source, javascript[i]) != NULL;
    if (signs >= 2)
        return " (this looks like JavaScript: bots are Lua 5.4; see \"Porting\" in the bot manual)";
    if (strstr(source, "!="))
        return " (in Lua, \"not equal\" is ~=)";
    if (strstr(source, "+=") || strstr(source, "-="))
        return " (Lua has no += or -=: write x = x + 1)";
    return NULL;
}

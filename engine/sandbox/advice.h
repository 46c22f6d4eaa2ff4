/* What to add to an error that comes from a known slip. Each call gives static text, or NULL. */
#pragma once

#include <stddef.h>

/* For a name that the sandbox leaves out, or that JavaScript has and Lua does not. */
const char *advice_on_error(const char *message, size_t size);

/* For source that does not compile, with Lua's message about it. */
const char *advice_on_syntax(const char *source, const char *message);

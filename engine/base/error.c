#include "engine/base/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(struct error *error, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->code = code;
}

void error_locate(struct error *error, const char *format, ...)
{
    char place[ERROR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);

    struct error inner = *error;
    error_set(error, inner.code, "%s: %s", place, inner.message);
}

bool error_advise(struct error *error, const char *advice)
{
    struct error cause = *error;
    return REFUSE(error, cause.code, "%s; %s", cause.message, advice);
}

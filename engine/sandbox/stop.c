#include "engine/sandbox/stop.h"

#include "engine/base/text.h"
#include "engine/sandbox/errors.h"
#include "engine/sandbox/watchdog.h"

#include <stdarg.h>
#include <stdio.h>

void stop_bot(struct sandbox *sandbox, lua_State *running, enum forfeit forfeit, const char *format,
              ...)
{
    watchdog_leave();
    char cause[REPORT_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    struct buffer *message = &sandbox->seating.report->forfeit_message;
    buffer_truncate(message, 0); /* an error while loading may have got there first */
    if (running)
        errors_record(running, cause, strlen(cause), message);
    else
        text_append_clean(message, cause, strlen(cause), REPORT_MESSAGE_SIZE);
    sandbox->forfeit = forfeit;
    _longjmp(sandbox->escape, 1);
}

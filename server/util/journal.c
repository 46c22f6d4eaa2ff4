#include "server/util/journal.h"

#include "engine/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void journal(const char *event, const char *format, ...)
{
    char details[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(details, sizeof details, format, arguments);
    va_end(arguments);
    for (char *newline = details; (newline = strchr(newline, '\n'));)
        *newline = ' ';

    struct tm parts;
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&(time_t){time(NULL)}, &parts));
    char *clean = text_clean(details);
    fprintf(stderr, "%s %s %s\n", stamp, event, clean);
    free(clean);
}

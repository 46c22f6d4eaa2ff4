#include "server/net/http/headers.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t"

/* Points at the next item of a list, or at the end. */
static const char *first_item(const char *list)
{
    return list + strspn(list, BLANKS ",");
}

static const char *next_item(const char *item)
{
    return first_item(item + strcspn(item, ","));
}

/* From an item such as "gzip ; q=0.5". */
static double weight_of(const char *accepted, const char *coding, double otherwise)
{
    for (const char *item = first_item(accepted); *item; item = next_item(item)) {
        size_t length = strcspn(item, BLANKS ",;");
        if (length != strlen(coding) || strncasecmp(item, coding, length) != 0)
            continue;
        const char *rest = item + length + strspn(item + length, BLANKS ";");
        return strncasecmp(rest, "q=", strlen("q=")) == 0 ? strtod(rest + strlen("q="), NULL) : 1;
    }
    return otherwise;
}

enum wrapper headers_choose_encoding(const char *accepted)
{
    double any = weight_of(accepted, "*", 0);
    double gzip = weight_of(accepted, "gzip", any);
    double zlib = weight_of(accepted, "deflate", any);
    double plain = weight_of(accepted, "identity", any);
    double best = fmax(gzip, zlib);
    if (!(best > 0) || best < plain)
        return WRAPPER_NONE;
    return weight_of(accepted, "deflate", 0) >= gzip || zlib > gzip ? WRAPPER_ZLIB : WRAPPER_GZIP;
}

/* The comparison is weak, so a W/ before the tag makes no difference. */
bool headers_match_tag(const char *known, const char *tag)
{
    const char *first = first_item(known);
    return (*first == '*' && !*first_item(first + 1)) || strstr(known, tag);
}

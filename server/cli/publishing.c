#include "server/cli/publishing.h"

enum { MEGABYTE = 1000000, USUAL_MEGABYTES = 45, MOST_MEGABYTES = 100000 };

const struct flag flag_size = {
    "size", "MB", "make matches watchable until the site is about this large (default: 45)"};
const struct flag flag_with_source = {"with-source", NULL, "publish each bot's source on the site"};

bool publishing_read_flags(const struct arguments *arguments, struct publication *publication,
                           struct error *error)
{
    int64_t megabytes = USUAL_MEGABYTES;
    if (!arguments_integer(arguments, &flag_size, 0, MOST_MEGABYTES, &megabytes, error))
        return false;
    publication->size = (size_t)megabytes * MEGABYTE;
    if (!arguments_value(arguments, &flag_with_source))
        publication->read_source = NULL;
    return true;
}

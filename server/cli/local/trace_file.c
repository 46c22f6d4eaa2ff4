#include "server/cli/local/trace_file.h"

#include "engine/replay/film.h"

#include <errno.h>
#include <stdio.h>

const struct flag flag_trace = {"trace", "FILE",
                                "write every step's state and actions as JSON Lines"};

enum { TRACE_PIECE = 1 << 16 };

static bool copy_plain(const struct deflated *trace, FILE *file)
{
    char piece[TRACE_PIECE];
    struct inflater *inflater = inflater_create(trace);
    bool is_whole = true;
    for (size_t left = trace->plain.size, size; left > 0 && is_whole; left -= size) {
        size = left < sizeof piece ? left : sizeof piece;
        is_whole = inflater_read(inflater, piece, size) && fwrite(piece, size, 1, file) == 1;
    }
    inflater_destroy(inflater);
    return is_whole;
}

bool trace_file_write(const struct replay *replay, struct doer *doer,
                      const struct arguments *arguments, struct error *error)
{
    const char *path = arguments_value(arguments, &flag_trace);
    if (!path)
        return true;
    FILE *file = fopen(path, "we");
    if (!file)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    bool traced = true;
    bool written = true;
    for (int run = 0; run < replay_run_count(replay) && traced && written; run++) {
        struct deflated trace;
        traced = film_shoot(replay, run, JOB_TRACE, doer, &trace, error);
        written = !traced || copy_plain(&trace, file);
        deflated_finish(&trace);
    }
    if (fclose(file) != 0 || !written)
        return FAIL(error, "cannot write %s: %s", path, strerror(errno));
    return traced;
}

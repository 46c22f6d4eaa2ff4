/* How one bot fared in one run: what stopped it, what it used and what it said. */
#pragma once

#include "engine/base/wire.h"
#include "engine/source/source.h"

/*
 * Stands for the bot's main file in messages, since its name must not enter its Lua state. Before a
 * slash and a module's path, it stands for that file's folder.
 */
#define REPORT_FILE_MARK "<bot>"

/* Replays and the database keep these numbers: add to the end only. */
enum forfeit {
    FORFEIT_NONE,
    FORFEIT_SYNTAX,
    FORFEIT_LOAD,
    FORFEIT_SETUP,
    FORFEIT_FUEL,
    FORFEIT_MEMORY,
    FORFEIT_WATCHDOG,
    FORFEIT_CRASH,
    FORFEIT_ACTION,
    FORFEIT_COUNT,
};

const char *forfeit_code(enum forfeit forfeit);

/* In words that give away nothing of the bot, unlike the report's own message. */
const char *forfeit_summary(enum forfeit forfeit);

/* True for the causes that another machine, or another day, might not repeat. */
bool forfeit_depends_on_machine(enum forfeit forfeit);

enum { REPORT_MESSAGE_SIZE = 512, REPORT_SLIPS_SIZE = 4096, REPORT_MAX_FUNCTIONS = 256 };

struct function_fuel {
    char path[SOURCE_MAX_PATH + 1]; /* with `line`, where it is defined */
    int line;
    char name[32]; /* may be empty */
    int64_t fuel;
};

/* All its text is clean (see text.h), but for the marks in `log` and `drawings` (see log.h). */
struct report {
    int64_t decisions;
    int64_t actions; /* decisions in which it asked for something */
    int64_t errors;
    int64_t skipped;
    int64_t fuel_spent; /* in decisions */
    int64_t fuel_peak;
    int64_t load_fuel;
    int64_t memory_peak;
    struct buffer forfeit_message;
    struct buffer first_error;
    struct buffer log;
    struct buffer drawings; /* see drawing.h */

    /* Only from a job that inspects. */
    struct buffer slips; /* one a line */
    struct function_fuel *functions;
    size_t function_count;

    /* The same, and never stored. */
    int64_t allowance;           /* of fuel, for each decision */
    struct buffer saw, returned; /* JSON, or empty: only of a decision that was dissected */
};

void report_finish(struct report *report);
void report_encode(const struct report *report, struct buffer *out);
void report_decode(struct report *report, struct wire *in);

/* The part that is never stored. */
void report_encode_inspection(const struct report *report, struct buffer *out);
void report_decode_inspection(struct report *report, struct wire *in);

/* The bytes that its buffers hold. */
size_t report_bulk(const struct report *report);

int64_t report_mean_fuel(const struct report *report);

/* Appends a message or a piece of log, with `file`, or its folder, wherever the mark stands. */
void report_name_file(struct buffer *out, const char *text, size_t size, const char *file);

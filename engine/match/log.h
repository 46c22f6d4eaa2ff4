/*
 * A bot's log: clean text, capped. What each step wrote is preceded by a mark, which is a record
 * separator, the step's number and a space. A bot cannot forge one, as the separator is unclean.
 */
#pragma once

#include "engine/match/bot_limits.h"

#define LOG_CUT_NOTE "\n[log cut]\n"

enum {
    LOG_SLACK = 64, /* room past the cap, for a mark and the note that the log was cut */
    LOG_LARGEST = LIMITS_MAX_LOG + LOG_SLACK,
};

struct log_writer {
    struct buffer *log;
    size_t cap;
    int64_t marked_step;
    bool is_cut;
};

/* Reserves all the room now: nothing may call malloc while the watchdog can interrupt it. */
void log_writer_init(struct log_writer *writer, struct buffer *log, size_t cap);
void log_write(struct log_writer *writer, int64_t step, const char *text, size_t size);

struct log_entry {
    int64_t step;
    const char *text;
    size_t size;
};

/* Walks a log. Start with `*at` at 0. */
bool log_next(const struct buffer *log, size_t *at, struct log_entry *entry);

bool log_is_sound(const struct buffer *log);

/* Appends the text alone, naming the bot's file. */
void log_render(const struct buffer *log, const char *file, struct buffer *out);

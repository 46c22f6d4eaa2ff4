/* What a bot may use. docs/sandbox.md explains each limit. */
#pragma once

#include "engine/base/error.h"
#include "engine/base/wire.h"

/* Raise this when a bot could see a difference: fuel figures, table order, the library. */
#define SANDBOX_VERSION 4

enum {
    LIMITS_MAX_MEMORY = 256 << 20,
    LIMITS_MAX_STRING = 64 << 20,
    LIMITS_MAX_LOG = 16 << 20,
};

struct limits {
    int64_t fuel;        /* granted for each decision */
    int64_t bank;        /* the most unspent fuel that carries over */
    int64_t debt;        /* owing this much forfeits */
    int64_t load_fuel;   /* for loading and setup together */
    int64_t memory;      /* bytes */
    int64_t string;      /* bytes in one string */
    int64_t log;         /* bytes a match */
    int64_t drawing;     /* bytes a match */
    int64_t watchdog_ms; /* CPU time in one decision; 0 derives it from the fuel limits */

    int64_t source; /* bytes, in all of a bot's files */
};

struct limits limits_default(void);

/* For gathering changes with limits_set: no limit has a value yet. */
struct limits limits_unset(void);

/* Copies each limit that has a value in `changes`. */
void limits_lay_over(struct limits *limits, const struct limits *changes);

size_t limits_count(void);

/* All but the last, `source`. That decides who may play, and no match or result depends on it. */
static inline size_t limits_count_in_match(void)
{
    return limits_count() - 1;
}

const char *limits_name(size_t index);
int64_t limits_value(const struct limits *limits, size_t index);

/* The error lists the known names, or gives the range. */
bool limits_set(struct limits *limits, const char *name, int64_t value, struct error *error);
bool limits_check_name(const char *name, struct error *error);

/* The CPU time that one decision may take. */
int64_t limits_watchdog_ms(const struct limits *limits);

/* Those of a match. */
void limits_encode(const struct limits *limits, struct buffer *out);
void limits_decode(struct limits *limits, struct wire *in);

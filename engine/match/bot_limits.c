#include "engine/match/bot_limits.h"

#include "engine/base/memory.h"
#include "engine/source/source.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define MOST_FUEL INT64_C(100000000000)

enum {
    /* Ordinary code burns 130,000 fuel a millisecond, so this leaves it a wide margin. */
    WATCHDOG_FUEL_PER_MS = 10000,
    SHORTEST_DERIVED_WATCHDOG_MS = 500,
    LONGEST_NAME = 32,
    UNSET = -1,
};

static const struct limit {
    const char *name;
    size_t offset;
    int64_t preset, least, most;
} table[] = {
    {"fuel", offsetof(struct limits, fuel), 1000000, 1000, MOST_FUEL},
    {"bank", offsetof(struct limits, bank), 5000000, 0, MOST_FUEL},
    {"debt", offsetof(struct limits, debt), 5000000, 1, MOST_FUEL},
    {"load_fuel", offsetof(struct limits, load_fuel), 20000000, 1000, MOST_FUEL},
    {"memory", offsetof(struct limits, memory), 32 << 20, 256 << 10, LIMITS_MAX_MEMORY},
    {"string", offsetof(struct limits, string), 1 << 20, 1 << 10, LIMITS_MAX_STRING},
    {"log", offsetof(struct limits, log), 64 << 10, 0, LIMITS_MAX_LOG},
    {"drawing", offsetof(struct limits, drawing), 1 << 20, 0, LIMITS_MAX_LOG},
    {"watchdog_ms", offsetof(struct limits, watchdog_ms), 0, 0, 3600000},
    {"source", offsetof(struct limits, source), 1 << 20, 1 << 10, SOURCE_MAX_SIZE},
};

static int64_t *slot(struct limits *limits, const struct limit *limit)
{
    return (int64_t *)((char *)limits + limit->offset);
}

struct limits limits_default(void)
{
    struct limits limits = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        *slot(&limits, &table[i]) = table[i].preset;
    return limits;
}

struct limits limits_unset(void)
{
    struct limits limits = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        *slot(&limits, &table[i]) = UNSET;
    return limits;
}

void limits_lay_over(struct limits *limits, const struct limits *changes)
{
    for (size_t i = 0; i < COUNT_OF(table); i++)
        if (limits_value(changes, i) != UNSET)
            *slot(limits, &table[i]) = limits_value(changes, i);
}

size_t limits_count(void)
{
    return COUNT_OF(table);
}

const char *limits_name(size_t index)
{
    return table[index].name;
}

int64_t limits_value(const struct limits *limits, size_t index)
{
    return *(const int64_t *)((const char *)limits + table[index].offset);
}

static const struct limit *find_limit(const char *name, struct error *error)
{
    for (const struct limit *limit = table; limit < table + COUNT_OF(table); limit++)
        if (strcmp(limit->name, name) == 0)
            return limit;
    struct buffer known = {0};
    for (size_t i = 0; i < COUNT_OF(table); i++)
        buffer_append_item(&known, table[i].name);
    error_set(error, NULL, "there is no limit \"%.64s\"; the limits are %s", name,
              buffer_text(&known));
    buffer_finish(&known);
    return NULL;
}

bool limits_check_name(const char *name, struct error *error)
{
    return find_limit(name, error) != NULL;
}

bool limits_set(struct limits *limits, const char *name, int64_t value, struct error *error)
{
    const struct limit *limit = find_limit(name, error);
    if (!limit)
        return false;
    if (value < limit->least || value > limit->most)
        return FAIL(error, "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64, name,
                    limit->least, limit->most, value);
    *slot(limits, limit) = value;
    return true;
}

int64_t limits_watchdog_ms(const struct limits *limits)
{
    if (limits->watchdog_ms > 0)
        return limits->watchdog_ms;
    int64_t deciding = limits->bank + limits->fuel + limits->debt;
    int64_t longest = deciding > limits->load_fuel ? deciding : limits->load_fuel;
    int64_t derived = longest / WATCHDOG_FUEL_PER_MS;
    return derived > SHORTEST_DERIVED_WATCHDOG_MS ? derived : SHORTEST_DERIVED_WATCHDOG_MS;
}

void limits_encode(const struct limits *limits, struct buffer *out)
{
    wire_put_unsigned(out, limits_count_in_match());
    for (size_t i = 0; i < limits_count_in_match(); i++) {
        wire_put_text(out, table[i].name);
        wire_put_signed(out, limits_value(limits, i));
    }
}

void limits_decode(struct limits *limits, struct wire *in)
{
    *limits = limits_default();
    for (size_t left = wire_get_unsigned(in, limits_count_in_match()); left > 0; left--) {
        struct error error;
        char *name = wire_get_text(in, LONGEST_NAME);
        wire_check(in, limits_set(limits, name, wire_get_signed(in), &error));
        free(name);
    }
}

/* The numbers in a source that are marked for tuning, as in `local LEAD = 0.5 -- tune 0..2`. */
#pragma once

#include "engine/source/source.h"

enum { CONSTANTS_MOST = 1000 };

struct constant {
    char name[48];
    char path[SOURCE_MAX_PATH + 1];
    uint32_t line;
    size_t offset, size; /* of its numeral in the source, with any sign */
    double start, least, most;
    int decimals; /* 0 for a whole number */
};

struct constants {
    struct constant *items;
    size_t count;
};

/* Messages call the main file `main`. The caller finishes `constants` either way. */
bool constants_find(struct constants *constants, const struct source *source, const char *main,
                    struct error *error);
void constants_finish(struct constants *constants);

/* The nearest value that the constant can have. */
double constant_round(const struct constant *constant, double value);

/* Makes a copy of `source` with a value for each constant. The caller finishes it. */
void constants_apply(const struct constants *constants, const struct source *source,
                     const double values[], struct source *copy);

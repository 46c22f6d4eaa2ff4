/*
 * Is one bot better than another? Two sequential probability ratio tests run side by side, each of
 * "no difference" against a difference of the margin, one each way. docs/workbench.md has more.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* The chance of each kind of wrong verdict. */
#define SEQUENTIAL_ERROR_RATE 0.05

enum verdict { VERDICT_UNDECIDED, VERDICT_BETTER, VERDICT_WORSE, VERDICT_SAME };

struct sequential {
    double margin; /* in share of the points */
    bool has_opponents;
    int64_t count;
    double sum, squares; /* of the differences */
    double level;        /* the sum of the two bots' mean shares */
    bool is_not_better, is_not_worse;
    enum verdict verdict;
};

void sequential_init(struct sequential *test, double margin_elo, bool has_opponents);

/*
 * One seed's shares of the points. Head to head they add up to 1, and against other opponents they
 * are what each bot took from the same opponent. Call it only while the verdict is undecided.
 */
void sequential_add(struct sequential *test, double new_share, double old_share);

struct elo_estimate {
    double elo, low, high; /* new less old, and its 95% interval */
};

struct elo_estimate sequential_estimate(const struct sequential *test);

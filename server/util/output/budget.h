/*
 * Bounds the memory of all the requests and replies that are in flight. Whatever is taken on must
 * leave room behind it: more for a large thing than for a small one, and more for a reply than for
 * a request. So a flood of films or of huge requests never keeps a submission out.
 */
#pragma once

#include "engine/base/error.h"

#include <stddef.h>

/* Nothing this small is refused. A connection has only a few such when the budget is tight. */
enum { BUDGET_SMALL = 16 << 10 };

struct budget {
    size_t limit, used;
    size_t peak; /* the most that was used since its owner last set this */
};

/* What one holder has taken. All zero is nothing. */
struct charge {
    struct budget *budget;
    size_t size;
};

/* It never refuses: ask first. */
void charge_set(struct charge *charge, struct budget *budget, size_t size);
void charge_release(struct charge *charge);

/* Sets the charge of a request that has grown to `size`, or releases it and refuses as busy. */
bool budget_admit_request(struct budget *budget, struct charge *charge, size_t size,
                          struct error *error);

/* Refuses as busy a reply that would take `size` more. */
bool budget_check_reply(const struct budget *budget, size_t size, struct error *error);

/* Whether a connection should take on nothing more until it has finished what it has. */
bool budget_is_tight(const struct budget *budget);
